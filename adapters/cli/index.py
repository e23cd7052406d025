"""What `renonce --help` lists: every command, under the module that holds it.

The list stands apart from the commands so that only the module asked for has to be imported.
"""

from renonce.adapters.wording.language import N_

GROUPS = {
    "appeal": N_("Lodge, hear and decide an appeal."),
    "session": N_("Load a session or a match, and see what the rulings do to it."),
}
COMMANDS = {
    "demo": {
        "demo": N_("Play one evening with a revoke and an appeal, in a log of its own."),
    },
    "rule": {
        "rule": N_("Rule on any call from a few facts, with no cards. At a terminal, asks."),
    },
    "laws": {
        "law": N_("Say what a Law or a clause provides, in a sentence or two."),
        "loi": N_("The same as `law`, in French."),
    },
    "files": {
        "check": N_("Find the irregularities in files and rule on them. Nothing is stored."),
    },
    "deals": {
        "record": N_("Add lines of a table record to a deal, all or none."),
        "show": N_("Show a deal, its ruling, and what happens next."),
        "history": N_("Show who recorded what, and when."),
        "replay": N_("Show the play, trick by trick."),
        "accounts": N_("Show what each account of the play would give, and where they part."),
        "fix": N_("Supersede a mistyped event. Nothing is overwritten."),
        "void": N_("Set aside a deal entered by mistake or twice. It stays in the log."),
        "join": N_("Make two deals of one table into one incident."),
        "incidents": N_("List the incidents, the latest first."),
        "deals": N_("List the deals, the latest first, with or without an incident."),
    },
    "rulings": {
        "equity": N_("Double-dummy advice on the damage that a revoke did (Law 64C)."),
        "effect": N_("What the table result and each ruling are worth, in matchpoints and IMPs."),
        "decide": N_("Give the ruling, with your answer on equity."),
        "amend": N_("Give a new ruling over the last. Both are kept."),
        "penalize": N_("Give a side a warning, or a procedural penalty."),
        "slip": N_("Print the ruling slip for the players."),
        "appeal posted": N_("Record that the scores are posted, which starts the time to appeal."),
        "appeal lodge": N_("Lodge an appeal, or a further appeal."),
        "appeal statement": N_("Record a player's or a side's statement."),
        "appeal poll": N_("Record a poll of players: the question, and their answers."),
        "appeal decide": N_("Record the decision of the committee or reviewer."),
        "appeal withdraw": N_("Record that the appeal is withdrawn."),
    },
    "sessions": {
        "session open": N_("Open a session, before there is a file to load."),
        "session load": N_("Load hands, entries and results from the scoring program's files."),
        "session unload": N_("Take back the last load."),
        "session join": N_("Make one session of two that are the same evening."),
        "session add": N_("Say that a call belongs to it, or with --undo that it does not."),
        "session posted": N_("Start the time to appeal on all its deals."),
        "session keyed": N_("Say that the penalties on the list to key are now keyed."),
        "session close": N_("Close it, once every incident is ruled on and every appeal heard."),
    },
    "standings": {
        "sessions": N_("List the sessions, the latest first."),
        "session show": N_("Show its incidents, what is left to do, and what to key."),
        "session standings": N_("Show the standings, and what the rulings do to them."),
        "session history": N_("Show who loaded what and when, and the figures replaced."),
    },
    "documents": {
        "dossier": N_("Write the whole case as one signed HTML file."),
        "session report": N_("Write its rulings and standings as one HTML file to print."),
    },
    "evidence": {
        "checkpoint": N_("Sign the log as it stands. Keep the file away from the database."),
        "verify": N_("Check every seal in the log, or check a dossier."),
        "forget": N_("Erase a person's name, and the free text that holds it, for good."),
        "backup": N_("Copy the log to a new SQLite file, safely while others write."),
        "restore": N_("Copy a backup into an empty log."),
    },
    "exchange": {
        "import": N_(
            "Store what files hold: deals, a scoring file, a parcel, a dossier or a backup."
        ),
        "export": N_("Write the deals, or the whole log, to a file that `import` reads back."),
        "settle": N_("Choose between a deal's competing versions. All stay in its history."),
        "changes": N_("List what the log has gained, in order, for another program to follow."),
        "keys": N_("List this computer's key and those seen, or give one a name."),
        "duplicates": N_("List the incidents that seem to have been entered in two logs."),
    },
    "analysis": {
        "sql": N_("Run a read-only query on deals, irregularities, rulings and the rest."),
        "report": N_("Answer a ready-made question. With no name, list them."),
        "rebuild": N_("Make the analysts' tables again from the log."),
    },
    "serving": {
        "serve": N_("Start the web application."),
        "invite": N_("Give someone a link, and a QR code, to sign in to the web application."),
        "uninvite": N_("Withdraw someone's access to the web application."),
        "people": N_("List who has access to the web application."),
        "pocket": N_("Write the director's questions as one page that needs no server."),
    },
}
