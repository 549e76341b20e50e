"""Puts the site's files together.

All but three of them go in folders that are named by a hash of what they hold. So no cache can
mix two versions, and Pyodide is downloaded again only when it has changed.
"""

import hashlib
import json
import shutil
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path
from string import Template

from dixit_scorekeeper import __version__
from dixit_scorekeeper.browser.exports import MOST_BACKUP_BYTES
from dixit_scorekeeper.config.settings import LANGUAGES
from dixit_scorekeeper.device.input.gestures import HOLD_SECONDS
from dixit_scorekeeper.sheets.page import RIGHT_TO_LEFT
from dixit_scorekeeper.ui.language import speak
from dixit_scorekeeper.ui.wording.page import page_words
from web.builder import python
from web.builder.icons import NIGHT, icon

WEB = Path(__file__).parent.parent
PYODIDE = WEB / "node_modules" / "pyodide"
ICON_SIZES = (192, 512)

Files = dict[str, bytes]


def build(folder: Path) -> None:
    write(site_files(*python.compiled()), folder)


def write(files: Files, folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()):
        if not (folder / "service-worker.js").exists():
            raise SystemExit(f"{folder} holds other files than the site, so it is left as it is")
        shutil.rmtree(folder)
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def site_files(library: bytes, firmware: bytes, version: str = __version__) -> Files:
    # Not every host knows that .mjs is JavaScript.
    runtime = {
        "pyodide.js": (PYODIDE / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
    }
    pyodide = f"pyodide-{_hash(runtime)}"
    code = {"library.zip": library, "firmware.zip": firmware}
    large = {**_inside(pyodide, runtime), **_inside(f"python-{_hash(code)}", code)}

    sources = (path for path in (WEB / "page").iterdir() if path.suffix in (".js", ".css"))
    shell = {
        **{path.name: path.read_bytes() for path in sources},
        **{f"icon-{size}.png": icon(size) for size in ICON_SIZES},
        "built.js": f"var BUILT = {json.dumps(_facts(large, pyodide))};\n".encode(),
        "licences.txt": f"\n\n{'-' * 72}\n\n".join(_licences()).encode("utf-8-sig"),
    }
    page = Template((WEB / "page" / "index.html").read_text("utf-8"))
    worker = (WEB / "offline" / "service-worker.js").read_text("utf-8")
    app = f"app-{_hash({**shell, 'the rest': (page.template + worker + version).encode()})}"

    kept = {**large, **_inside(app, shell), "manifest.json": _manifest(app)}
    hashes = {name: _integrity(data) for name, data in sorted(kept.items())}
    site = json.dumps({"app": app, "files": hashes})
    return {
        "service-worker.js": worker.replace('"$site"', json.dumps(site)).encode(),
        "index.html": page.substitute(app=app, version=version).encode(),
        **kept,
    }


def _facts(large: Files, pyodide: str) -> dict[str, object]:
    """`BUILT` in web/page/globals.d.ts."""
    words = {}
    for language in LANGUAGES:
        speak(language)
        words[language] = page_words()
    speak("en")
    endings = {"wasm": ".wasm", "library": "library.zip", "firmware": "firmware.zip"}
    lock_file = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    return {
        "words": words,
        "downloads": {
            key: {"url": name, "bytes": len(data)}
            for key, ending in endings.items()
            for name, data in large.items()
            if name.endswith(ending)
        },
        "pyodide": f"{pyodide}/",
        "lockFile": json.dumps({"info": lock_file["info"], "packages": {}}),
        "holdSeconds": HOLD_SECONDS,
        "mostBackupBytes": MOST_BACKUP_BYTES,
        "rightToLeft": RIGHT_TO_LEFT.pattern,
    }


def _manifest(app: str) -> bytes:
    icons = [
        {"src": f"{app}/icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png", "purpose": purpose}
        for n in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "name": "Dixit scorekeeper",
        "short_name": "Scorekeeper",
        "start_url": "index.html",  # not every host answers for a folder
        "display": "standalone",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "icons": icons,
    }
    return json.dumps(manifest, indent=2).encode()


def _licences() -> Iterator[str]:
    yield f"Dixit scorekeeper\n\n{(WEB.parent / 'LICENSE').read_text('utf-8')}"
    package = json.loads((PYODIDE / "package.json").read_bytes())
    yield (
        f"Pyodide {package['version']} is under the Mozilla Public License 2.0,\n"
        "https://mozilla.org/MPL/2.0/. Its source is at https://github.com/pyodide/pyodide.\n"
        "It holds Python, copyright the Python Software Foundation, whose licence and those of\n"
        "its parts are at https://docs.python.org/3/license.html. The only change is that some\n"
        "modules are compiled ahead."
    )
    for library in python.distributions():
        texts = (file.read_text() for file in library.files or () if "LICENSE" in file.name)
        yield "\n\n".join([f"{library.name} {library.version}", *texts])
    fonts = python.FIRMWARE / "ui" / "drawing" / "fonts"
    for path in [fonts / "README.md", *sorted(fonts.glob("LICENSE*"))]:
        yield f"Fonts: {path.name}\n\n{path.read_text('utf-8')}"


def _inside(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


def _hash(files: Files) -> str:
    listing = [(name, _integrity(data)) for name, data in sorted(files.items())]
    return hashlib.sha256(json.dumps(listing).encode()).hexdigest()[:12]


def _integrity(data: bytes) -> str:
    return f"sha256-{b64encode(hashlib.sha256(data).digest()).decode()}"
