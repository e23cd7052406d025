"""`demo`: one evening, from the scoring file to the corrected standings."""

from renonce.adapters.cli.app import Context, command
from renonce.adapters.wording.language import N_


@command("demo", N_("Play one evening with a revoke and an appeal, in a log of its own."))
def demo(context: Context) -> None:
    from renonce.adapters.cli import story

    story.tell(context.out)
