"""The smallest browser that WebKit's driver can drive. It runs on the system's own Python.

WebKit's MiniBrowser will not do: when driven, it keeps nothing on disk and saves no download.
"""

import sys

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gtk, WebKit2  # noqa: E402

profile, downloads = sys.argv[1:]
disk = WebKit2.WebsiteDataManager(base_data_directory=profile, base_cache_directory=profile)
disk.set_network_proxy_settings(WebKit2.NetworkProxyMode.NO_PROXY)
context = WebKit2.WebContext(website_data_manager=disk)
context.set_preferred_languages(["en-GB"])
settings = WebKit2.Settings(
    enable_write_console_messages_to_stdout=True,
    hardware_acceleration_policy=WebKit2.HardwareAccelerationPolicy.NEVER,
)
view = WebKit2.WebView(web_context=context, settings=settings, is_controlled_by_automation=True)
window = Gtk.Window(child=view, default_width=360, default_height=740)


def save(download, name):
    download.set_destination(f"{downloads}/{name}")
    return True


def drive(_, session):
    session.set_application_info(WebKit2.ApplicationInfo())
    session.connect("create-web-view", lambda _: view)


context.connect("download-started", lambda _, file: file.connect("decide-destination", save))
context.connect("automation-started", drive)
context.set_automation_allowed(True)
window.show_all()
Gtk.main()
