"""The list of worlds to load, rename or delete."""

from functools import cache, partial

from cursedcraft.files import backup_of
from cursedcraft.host.saving import HasBackup
from cursedcraft.host.shelf import Entry
from cursedcraft.ui.line import Line
from cursedcraft.ui.menu import Menu, Question
from cursedcraft.ui.rows import Row
from cursedcraft.ui.shell import Screen, Shell
from cursedcraft.ui.task import Report, Task, enter
from cursedcraft.world import spell_size


class WorldList(Menu):
    width = 76

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Load world", [])
        self.chosen = 1
        self._refresh()

    def _refresh(self) -> None:
        self._inspect = cache(self.shell.shelf.inspect)  # Only the rows in view are ever looked into.
        self.set_rows(map(self._row, self.shell.shelf.entries()))
        self.text = "" if self.rows[1:] else "There are no worlds yet."

    def _row(self, entry: Entry) -> Row:
        def value() -> str:
            size = self._inspect(entry)[0]
            return f"{spell_size(size) if size else 'damaged'}  {entry.when:{16 if buttons else 34}}"

        def hint() -> str:
            return self._inspect(entry)[1] or ("Right reaches Rename and Delete" if buttons else "")

        buttons = {"Rename": partial(self._ask_name, entry), "Delete": partial(self._ask_delete, entry)}
        buttons = {} if entry.shipped else buttons
        return Row(entry.name, partial(self._load, entry), value, buttons=buttons, hint=hint)

    def _load(self, entry: Entry) -> None:
        def work(report: Report) -> Screen:
            try:
                return enter(self.shell, entry.path, report)
            except HasBackup as error:  # The list's quick look does not read the blocks.
                return self._damaged(entry, error.trouble)

        trouble = self._inspect(entry)[1]
        self.shell.push(self._damaged(entry, trouble) if trouble else Task(self.shell, entry.name, work))

    def _damaged(self, entry: Entry, trouble: str) -> Question:
        shell = self.shell

        def restore() -> None:
            shell.pop()
            shell.push(Task(shell, entry.name, lambda report: enter(shell, shell.shelf.restore(entry.path), report)))

        answers = {"Open its backup": restore} if backup_of(entry.path).exists() else {}
        offer = "Its backup opens as a new world." if answers else "It has no backup."
        return Question(shell, "Damaged", f"{entry.path.name}: {trouble}. It is left as it is. {offer}", answers)

    def _ask_name(self, entry: Entry) -> None:
        def rename() -> None:
            self.shell.shelf.rename(entry.path, line.text or line.blank)
            self._done()

        line = Line(blank=entry.path.stem)
        self.shell.push(Menu(self.shell, "Rename", [Row("New name", rename, line=line)]))

    def _ask_delete(self, entry: Entry) -> None:
        def delete() -> None:
            self.shell.shelf.delete(entry.path)
            self._done()

        text = f"Delete {entry.name} and its backup? This cannot be undone."
        self.shell.push(Question(self.shell, "Delete", text, {"Delete": delete}))

    def _done(self) -> None:
        self.shell.pop()
        self._refresh()
