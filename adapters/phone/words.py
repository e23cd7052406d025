"""What the phone's own frame says, before Python has started as well as after."""

from renonce.adapters.wording.language import N_

WORDS = {
    "downloading": N_("Downloading Renonce, to work with no network."),
    "download-failed": N_("The download did not finish. Check the network, then try again."),
    "no-room": N_("The phone has no room for the app. Free some space, then try again."),
    "altered": N_(
        "The files at this address are not those of one version of Renonce. Ask whoever published "
        "the app to copy them again, and to see that the host does not alter them."
    ),
    "files-gone": N_(
        "The browser has removed the app's files. Open it once with a network, and it will fetch "
        "them again."
    ),
    "not-ready": N_(
        "Not ready to work offline: some of the app's files are missing. Open it with a network "
        "and some free space."
    ),
    "ready": N_("Ready to work offline."),
    "ready-here-only": N_("Downloaded for this browser only."),
    "install": N_("Add this page to the home screen, so that the phone keeps your records."),
    "install-apple": N_(
        "Add this page to the home screen, then open it from there once with a network. That app "
        "starts empty, so hand over what you record here: Safari may erase it after seven days."
    ),
    "not-safe": N_(
        "The browser may erase your records if space runs short. Hand over every evening."
    ),
    "not-safe-install": N_(
        "The browser may erase your records if space runs short. Add this page to the home screen."
    ),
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
    "room-again": N_("There is room again. Repeat the step that was not recorded."),
    "unread": N_("The phone could not read that file. Choose it again."),
    "not-kept": N_("The phone could not store that, so it was not recorded. Repeat it."),
    "stopped": N_("Renonce has stopped. Open it again, and check your last step."),
    "again": N_("Try again"),
    "update": N_("A new version is ready. It starts the next time that you open the app."),
    "waiting": N_("Not handed over"),
    "unconfirmed": N_("Sent, not confirmed"),
    "confirm-later": N_("Once the parcel has been imported, say so under “Hand over”."),
    "has-it-arrived": N_(
        "Has this parcel been imported on the computer? Until you say so, its cases go in every "
        "new parcel."
    ),
    "arrived": N_("Yes, it has been imported"),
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
