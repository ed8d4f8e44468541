"""When you open a corpse, examines what is on it, and takes what your rules want."""

# Each rule is a reason, and a question about an item and the facts that examining it showed.
RULES = {
    "on your list": lambda item, facts: any([name in item.name.lower() for name in data]),
    "money": lambda item, facts: item.kind in ("money", "gem"),
    "light for its value": lambda item, facts: item.value >= 10 * max(item.burden, 1),
    "good armour": lambda item, facts: facts.get("Armour level", 0) >= 200,
    "fine work": lambda item, facts: facts.get("Workmanship", 0) >= 8,
}

def reason_to_take(item):
    facts = game.examined.facts if attempt("examine", item) else {}
    for reason, wants in RULES.items():
        if wants(item, facts):
            return reason

def on_open(container):
    corpse = object(container)
    if not corpse or corpse.kind != "corpse":
        return
    for item in container.items:
        if game.container.id != container.id:  # you have closed it, or walked away
            break
        reason = reason_to_take(item)
        if reason and attempt("take", item):
            print("Took %s: %s." % (item.name, reason))
        sleep(0.2)  # to spare the server
    do("shut examination")

def command_loot(name):
    """Adds a name, or a part of one, to your list, or takes it off."""
    name = name.lower()
    if name in data:
        data.pop(name)
    elif name:
        data[name] = True
    print("Your list: %s." % (", ".join(sorted(data)) or "nothing yet"))
