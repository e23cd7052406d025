"""`demo`: one incident, from the first card to the appeal."""

from renonce.adapters.cli.app import Context, command
from renonce.adapters.wording.language import N_


@command("demo", N_("Play one incident from the first card to the appeal, in a log of its own."))
def demo(context: Context) -> None:
    from renonce.adapters.cli import story

    story.tell(context.out)
