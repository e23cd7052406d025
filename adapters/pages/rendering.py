"""The template environment. Everything is escaped unless a template says otherwise."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from renonce.adapters.wording.language import spoken
from renonce.adapters.wording.terms import count, say, sentence, term

TEMPLATES = Path(__file__).with_name("templates")
STATIC = Path(__file__).with_name("static")


def suits(text: object) -> Markup:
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
    made.globals.update(say=say, count=count, term=term, language=spoken.get)
    made.filters.update(suits=suits, sentence=sentence)
    return made


def standalone(template: str, *scripts: Path, folder: Path = TEMPLATES, **context: object) -> str:
    """One file with its style and scripts inside, and a policy that lets it load nothing else."""
    style = (STATIC / "renonce.css").read_text(encoding="utf-8")
    script = "".join(each.read_text(encoding="utf-8") for each in scripts)
    policy = f"default-src 'none'; style-src {_allowed(style)}; script-src {_allowed(script)}"
    inline = {
        "style": Markup(style),
        "script": Markup(script),
        "policy": policy + "; img-src data:",
    }
    return environment(folder).get_template(template).render(**inline, **context)


def _allowed(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
