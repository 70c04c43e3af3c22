"""The errors that callers are expected to handle."""

import json
import shlex
from collections.abc import Callable
from dataclasses import dataclass

from .labels import Pair


@dataclass(frozen=True)
class Choice:
    """One way to settle an error: give this option this value."""

    option: str
    value: bool | int | str | tuple[int | str, ...]
    meaning: str
    """What the choice says the input is, such as "a header". It fits on a button, and after "for"."""

    def as_argument(self) -> str:
        value = list(self.value) if isinstance(self.value, tuple) else self.value
        return f"{self.option}={value!r}"

    def as_flag(self) -> str:
        if isinstance(self.value, bool):
            return f"--{self.option}" if self.value else f"--no-{self.option}"
        return f"--{self.option} {shlex.quote(self.as_text())}"

    def as_key(self) -> str:
        """A line of an example file. TOML writes texts, true and false as JSON does."""
        value = self.value if isinstance(self.value, bool) else self.as_text()
        return f"{self.option} = {json.dumps(value, ensure_ascii=False)}"

    def as_text(self) -> str:
        return ",".join(map(str, self.value)) if isinstance(self.value, tuple) else str(self.value)


class InputError(ValueError):
    """The data or a request cannot be used. The message names the cause in words fit to show a reader.

    `cause` is the message without any option, and `choices` holds each `option` and `value` that would settle it.
    `line` and `column` count from 1, and are None unless the cause lies in one row or column of a table.
    """

    blamed = "data"  # Or the option whose value is at fault.

    def __init__(self, cause: str, *choices: Choice, line: int | None = None, column: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.choices, self.line, self.column = cause, choices, line, column

    def __str__(self) -> str:
        return self.spelled(Choice.as_argument)

    def spelled(self, spell: Callable[[Choice], str]) -> str:
        """The message, with each choice written as `spell` writes it."""
        if not self.choices:
            return self.cause
        ways = ", or ".join(f"{spell(choice)} for {choice.meaning}" for choice in self.choices)
        return f"{self.cause} Use {ways}."


class NotEligible(InputError):
    """A named merge passes over a closer pair. The two values are printed with enough digits to differ."""

    step: int
    pair: Pair
    apart: str
    minimum: str
