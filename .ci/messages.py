"""Bring the French catalogue in line with the source, and compile it."""

import io
from functools import cache
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

ADAPTERS = Path(__file__).parents[1] / "adapters"
PO = ADAPTERS / "wording" / "locales" / "fr" / "LC_MESSAGES" / "renonce.po"
MO = PO.with_suffix(".mo")
KEYWORDS = {"tr": (1,), "N_": (1,), "count": (1, 2)}
METHODS = [("**.py", "python"), ("**.html", "jinja2")]


@cache
def extracted() -> list[tuple[str, str | tuple[str, ...]]]:
    """Return each translatable message with the file that holds it."""
    found = extract.extract_from_dir(ADAPTERS, METHODS, keywords=KEYWORDS)
    return [(Path(file).as_posix(), message) for file, _, message, _, _ in found]


def in_source() -> Catalog:
    found = Catalog()
    for _, message in extracted():
        found.add(message)
    return found


def translated() -> Catalog:
    with PO.open("rb") as file:
        return pofile.read_po(file, locale="fr")


def compiled(catalogue: Catalog) -> bytes:
    written = io.BytesIO()
    mofile.write_mo(written, catalogue)
    return written.getvalue()


def main() -> None:
    catalogue = translated()
    catalogue.update(in_source(), no_fuzzy_matching=True, update_creation_date=False)
    with PO.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, sort_output=True, ignore_obsolete=True)
    MO.write_bytes(compiled(translated()))
    left = [each for each in catalogue if each.id and not (each.string and each.string[0])]
    print(f"{len(catalogue)} messages, {len(left)} to translate in {PO.name}")


if __name__ == "__main__":
    main()
