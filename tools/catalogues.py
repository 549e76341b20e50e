"""Bring each .po file up to date with the screens, and compile it. No gettext program is needed."""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from dixit_scorekeeper.ui.language import CATALOGUES, LANGUAGE_NAMES

TRANSLATED = [language for language in LANGUAGE_NAMES if language != "en"]
# The functions that mark a message, and how many of their arguments are text.
MARKERS = {"_": 1, "N_": 1, "ngettext": 2}
NOTE = "# Translators:"
HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")
UNCHECKED = "# Model-translated, and not yet checked by a native speaker."


class _Plain(Catalog):
    """Without the headers that Babel fills with made-up people, addresses and dates."""

    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        *first, (name, value) = (each for each in super().mime_headers if each[0] in HEADERS)
        return [*first, (name, f"{value}\n")]  # Babel leaves the last line's end to us


def _plain(catalogue: Catalog) -> Catalog:
    plain = _Plain()
    vars(plain).update(vars(catalogue))
    return plain


def _marked(source: str) -> Iterator[tuple[list[str], list[str]]]:
    """Each message's forms and notes. Babel's own search misses f-strings before Python 3.12."""
    lines = source.splitlines()
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        texts = call.args[: MARKERS.get(ast.unparse(call.func), 0)]
        forms = [str(text.value) for text in texts if isinstance(text, ast.Constant)]
        if forms:
            above = lines[call.lineno - 2].strip()
            yield forms, [above.removeprefix(NOTE).strip()] if above.startswith(NOTE) else []


def messages() -> Catalog:
    """Every message in the source of the screens, the score sheet and the set-up."""
    found = Catalog()
    screens, package = CATALOGUES.parent, CATALOGUES.parents[1]
    others = (*sorted(package.glob("sheets/*.py")), *sorted(package.glob("setup/*.py")))
    for path in (*sorted(screens.rglob("*.py")), *others):
        place = path.relative_to(package if path in others else screens).as_posix()
        for forms, notes in _marked(path.read_text("utf-8")):
            message = tuple(forms) if forms[1:] else forms[0]
            found.add(message, locations=[(place, 0)], auto_comments=notes)
    return found


def read(language: str) -> Catalog:
    path = CATALOGUES / f"{language}.po"
    if not path.exists():
        title = f"# The screens in {LANGUAGE_NAMES[language]}. See docs/languages.md."
        return Catalog(language, header_comment=f"{title}\n{UNCHECKED}", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file, locale=language, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    out = io.BytesIO()
    write_mo(out, _plain(catalogue))
    return out.getvalue()


def _write(catalogue: Catalog, path: Path) -> None:
    with path.open("wb") as file:
        write_po(file, _plain(catalogue), width=0, include_lineno=False, ignore_obsolete=True)


def main() -> None:
    wanted = messages()
    for language in TRANSLATED:
        catalogue = read(language)
        catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
        _write(catalogue, CATALOGUES / f"{language}.po")
        (CATALOGUES / f"{language}.mo").write_bytes(compiled(read(language)))
        forms = ([m.string] if isinstance(m.string, str) else m.string or [""] for m in catalogue)
        print(f"{language}: {sum(not all(each) for each in forms)} messages to translate")


if __name__ == "__main__":
    main()
