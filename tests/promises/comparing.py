"""Compares the JSON that a release printed with what is printed now."""


def differences(then, now, path=""):
    """List what changed. A later release may add a field, a note or 64C2, and reword any text."""
    if path.endswith(".notes"):
        lost = {each["kind"] for each in then} - {each["kind"] for each in now}
        lost.discard("open-point")  # A text may have settled it since.
        return [f"{path} lost its {kind} note" for kind in lost]
    if path.endswith(".clauses"):
        then, now = (each.split() if isinstance(each, str) else each for each in (then, now))
        now = [each for each in now if each in then or not each.startswith("64C2")]
    if isinstance(then, dict) and isinstance(now, dict) and then.keys() <= now.keys():
        parts = [(then[key], now[key], f"{path}.{key}") for key in then if key != "text"]
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        parts = [(each, now[at], f"{path}[{at}]") for at, each in enumerate(then)]
    else:
        return [] if then == now else [f"{path} was {then!r}, and is {now!r}"]
    return [found for part in parts for found in differences(*part)]
