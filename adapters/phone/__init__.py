"""The web application and its log inside a browser, for a room with no network.

`static/service-worker.js` keeps one version's files, checked by hash, and passes requests for pages
to `static/shell.js`, which holds the lock on the log. `static/worker.js` runs `engine` under
Pyodide, and `static/disk.js` saves the changed blocks of its files to IndexedDB in one transaction.
`builder` makes the static site from pinned packages.
"""
