"""What a release gave, against what is given now. Each function lists what broke."""


def differences(then, now, path=""):
    """A later release may add a field or a note, and reword anything."""
    if path.endswith(".notes"):
        lost = {each["kind"] for each in then} - {each["kind"] for each in now}
        return [f"{path} lost its {kind} note" for kind in lost]
    if isinstance(then, dict) and isinstance(now, dict) and then.keys() <= now.keys():
        parts = [(then[key], now[key], f"{path}.{key}") for key in then if key != "text"]
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        parts = [(each, now[at], f"{path}[{at}]") for at, each in enumerate(then)]
    else:
        return [] if then == now else [f"{path} was {then!r}, and is {now!r}"]
    return [found for part in parts for found in differences(*part)]


def lost(then, now):
    found = [f"{name} is gone" for name in then if name not in now]
    for name in then.keys() & now.keys():
        found += [f"{name} lost: {fact}" for fact in then[name] if fact not in now[name]]
    return sorted(found)


def newly_required(then, now, *, given, optional):
    """An old program does not pass what is new."""
    found = []
    for name in then.keys() & now.keys():
        for fact in now[name].difference(then[name]):
            if given(fact) and not any(each.startswith(optional(fact)) for each in now[name]):
                found.append(f"{name} needs: {fact}")
    return found
