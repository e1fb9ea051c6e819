"""Running every contract that applies to a plugin."""

import tempfile
import threading
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from cursedcraft.api import Backend, GameError, Unavailable, describe
from cursedcraft.host.context import Context, Flags
from cursedcraft.host.plugins import name_of
from cursedcraft.sound import Sound
from cursedcraft.testing import contracts
from cursedcraft.testing.contracts import Breach, require
from cursedcraft.testing.pilot import strict_host


class Result(NamedTuple):
    kind: str
    name: str
    verdict: str
    """`ok`, `FAILED`, or `skipped` for a back end that says it cannot work on this machine."""
    detail: str = ""


def check_plugin(host: Context, name: str) -> list[Result]:
    plugin = host.plugins.get(name)
    if not plugin.enabled:
        raise GameError(f"{name} is disabled (fix: add --enable {name})")
    if plugin.problem or not any(plugin.records.values()):
        return [Result("plugin", name, "FAILED", plugin.problem or "no hook yields anything")]
    return [_check(host, kind, record) for kind, records in plugin.records.items() for record in records]


def assert_conforms(
    plugin: str | ModuleType, may_skip: bool = False, settings: Mapping[str, object] | None = None
) -> None:
    """For a test: raise Breach unless this plugin, by its name or its module, passes every check."""
    with tempfile.TemporaryDirectory() as home:
        host = strict_host(Flags(Path(home)), [plugin], settings)
        for result in check_plugin(host, host.plugins.found[1].name):
            require(result.verdict == "ok" or (may_skip and result.verdict == "skipped"), " ".join(result))


def _check(host: Context, kind: str, record: Any) -> Result:
    verdict = partial(Result, kind, name_of(record))
    checks: dict[str, Callable[[], None]] = {
        "renderers": partial(_with_open, host, record, contracts.renderer),
        "inputs": partial(_with_open, host, record, contracts.input_source),
        "audio": partial(_with_open, host, record, contracts.speaker),
        "physics": partial(_with_open, host, record, contracts.physics),
        "music": partial(_with_a_voice, host, record),
        "formats": partial(contracts.world_format, record),
        "features": partial(contracts.feature, record, host),
        "commands": partial(contracts.command, record, host),
        "settings": partial(contracts.setting, record),
        "actions": partial(contracts.action, record),
    }
    try:
        require(host.plugins.records(kind)[name_of(record)] is record, "another plugin already has this name")
        checks[kind]()
    except Unavailable as error:
        return verdict("skipped", str(error))
    except Exception as error:
        return verdict("FAILED", str(error) if isinstance(error, Breach) else describe(error))
    return verdict("ok")


def _with_a_voice(host: Context, player: Any) -> None:
    with closing(Sound(host)) as sound:
        with suppress(GameError):
            sound.open_speaker()
        _with_open(host, player, lambda music: contracts.music(music, player, host))


def _with_open(host: Context, backend: Backend[Any], contract: Callable[[Any], None]) -> None:
    threads = set(threading.enumerate())
    with closing(backend.open(host)) as device:
        contract(device)
    try:
        device.close()
    except Exception as error:
        raise Breach(f"close() must be safe to call twice: {describe(error)}") from error
    for thread in set(threading.enumerate()) - threads:
        if not thread.daemon:
            thread.join(1)
            require(not thread.is_alive(), f"close() must end its thread, {thread.name}")
