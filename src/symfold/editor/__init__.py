"""The page of `boards.pictures`, served on this machine with the library behind it.

`launch` starts and ends the server. `app` has its routes, behind the checks of `guard`. A request
becomes a search in `searches`, which `jobs` runs in a thread; or it goes to the `document` or to
the `stored` boards. The scripts in `assets` are the page's side of each.
"""
