"""The template environment. Everything is escaped unless a template says otherwise."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from renonce.adapters.pages.glossary import glossed
from renonce.adapters.wording import citations, remedies
from renonce.adapters.wording.language import spoken
from renonce.adapters.wording.terms import count, sentence, term, tr

TEMPLATES = Path(__file__).with_name("templates")
STATIC = Path(__file__).with_name("static")
_STYLE = STATIC / "renonce.css"


def suits(text: object) -> Markup:
    """Escape the text, and colour its hearts and diamonds red."""
    return Markup(re.sub("[♥♦]", r'<span class="red">\g<0></span>', str(escape(text))))


@cache
def environment(*folders: Path) -> Environment:
    made = Environment(
        loader=FileSystemLoader([*folders, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.globals.update(tr=tr, count=count, term=term, language=spoken.get)
    made.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    made.filters.update(suits=suits, sentence=sentence)
    return made


def standalone(
    template: str, script: Path | None, folder: Path = TEMPLATES, **context: object
) -> str:
    """Render one file that holds its own style and script, and may load nothing else.

    Remedies are left out, since its reader has nothing to type into.
    """
    inline = {"style": Markup(_read(_STYLE)), "script": Markup(_read(script) if script else "")}
    page = environment(folder).get_template(template)
    with remedies.worded_for(None), citations.marking():
        return glossed(page.render(**inline, policy=policy(script), **context))


def policy(script: Path | None) -> str:
    """Return the content security policy that allows only our style and that script."""
    style, code = _allowed(_read(_STYLE)), _allowed(_read(script)) if script else "'none'"
    return f"default-src 'none'; style-src {style}; script-src {code}; img-src data:"


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _allowed(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
