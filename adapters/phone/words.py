"""What the phone's own frame says, before Python has started as well as after."""

from renonce.adapters.wording.language import N_

WORDS = {
    "downloading": N_("Downloading Renonce, to work with no network."),
    "download-failed": N_(
        "The download did not finish. Check the network and the phone's free space, then try again."
    ),
    "ready": N_("Ready to work offline."),
    "install": N_("Add this page to the home screen, so that the phone keeps your records."),
    "name": N_("Your name, as it will stand on your rulings"),
    "begin": N_("Start"),
    "starting": N_("Starting…"),
    "unfit": N_(
        "This browser cannot run the app. It needs a recent browser, outside private browsing, "
        "and an https address."
    ),
    "second-tab": N_("Renonce is open in another tab. Use that one, or close it to go on here."),
    "full": N_(
        "The phone's storage is full, so that was not recorded. Free some space, then repeat it."
    ),
    "not-kept": N_("The phone could not store that, so it was not recorded. Repeat it."),
    "stopped": N_("Renonce has stopped. Open it again, and check your last step."),
    "again": N_("Try again"),
    "update": N_("A new version is ready. It starts the next time that you open the app."),
    "waiting": N_("Not handed over"),
    "all-handed": N_("Nothing to hand over"),
    "hand-over": N_("Hand over"),
    "everything": N_("Nothing is waiting. This parcel holds everything on the phone."),
    "key": N_("This phone's key"),
    "share": N_("Share"),
    "download": N_("Download"),
    "not-shared": N_("This browser cannot share the file. Download it, then send it."),
    "take-in": N_("Take in a parcel"),
    "rename": N_("Change your name"),
    "close": N_("Close"),
}
