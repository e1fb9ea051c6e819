"""For plugin authors: a pilot that plays the real game on a fake clock, and a contract for each protocol."""

from cursedcraft.testing.checks import Result, assert_conforms, check_plugin
from cursedcraft.testing.contracts import Breach
from cursedcraft.testing.pilot import Pilot

__all__ = ["Breach", "Pilot", "Result", "assert_conforms", "check_plugin"]
