"""YAML as phones, word processors and Asian keyboards type it: curly quotes and wide commas."""

import re

import yaml

from dixit_scorekeeper.config.problems import Problem

_WIDE_COMMAS = "，、､،"
_AS_PLAIN = {**dict.fromkeys(_WIDE_COMMAS, ","), "\u3000": " ", "\u00a0": " "}
_DOUBLE, _SINGLE = "“”„«»＂「」『』", "‘’‚‹›＇"
_VALUE_ENDS = f"(?=[ \u3000]*(?:[],}}#\n\0{_WIDE_COMMAS}]|: ))"
# Autocorrection may leave the closing quote straight. A name may have an apostrophe inside.
_QUOTED = (
    f'[{_DOUBLE}]([^{_DOUBLE}"\n]*)[{_DOUBLE}"]{_VALUE_ENDS}'
    f"|[{_SINGLE}]((?:[^{_SINGLE}'\n]|\\b['’]\\b)*)[{_SINGLE}']{_VALUE_ENDS}"
)
_NEVER_CLOSED = f'[{_DOUBLE}][^{_DOUBLE}"\n]*[\n\0]'


class TypographyLoader(yaml.BaseLoader):
    """Reads curly quotes and wide commas as plain ones, wherever YAML gives those a meaning."""

    def peek(self, index: int = 0) -> str:
        # Only the scanner's decisions come through here, so quoted text keeps its own commas.
        char: str = self.buffer[self.pointer + index]
        return _AS_PLAIN.get(char, char) if self.flow_level else char

    def scan_plain(self) -> yaml.ScalarToken:
        quoted = self._in_curly_quotes(_QUOTED)
        if not quoted:
            if self._in_curly_quotes(_NEVER_CLOSED):
                raise Problem(self.line + 1, "bad syntax: a quote is never closed")
            token: yaml.ScalarToken = super().scan_plain()
            return token
        start = self.get_mark()
        self.forward(len(quoted[0]))
        text = (quoted[1] or quoted[2] or "").strip()  # French puts spaces inside its quotes
        return yaml.ScalarToken(text, False, start, self.get_mark(), '"')

    def _in_curly_quotes(self, pattern: str) -> re.Match[str] | None:
        # These patterns are slow to compile, and most files never need them.
        if self.peek() not in _DOUBLE + _SINGLE:
            return None
        return re.compile(pattern).match(self.buffer, self.pointer)
