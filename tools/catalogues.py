"""Bring each .po file up to date with the screens, and compile it. No gettext program is needed."""

import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from dixit_scorekeeper.ui.language import CATALOGUES, LANGUAGE_NAMES

TRANSLATED = [language for language in LANGUAGE_NAMES if language != "en"]


def messages() -> Catalog:
    """Every message in the screens' source."""
    found = Catalog()
    for path, _line, message, comments, _context in extract_from_dir(
        CATALOGUES.parent, comment_tags=("Translators:",), strip_comment_tags=True
    ):
        found.add(message, locations=[(path, 0)], auto_comments=comments)
    return found


def read(language: str) -> Catalog:
    path = CATALOGUES / f"{language}.po"
    if not path.exists():
        return Catalog(language, project="dixit-scorekeeper", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file, locale=language, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    out = io.BytesIO()
    write_mo(out, catalogue)
    return out.getvalue()


def _write(catalogue: Catalog, path: Path) -> None:
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, include_lineno=False, ignore_obsolete=True)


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
