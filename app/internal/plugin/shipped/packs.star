"""Remembers what each of your characters carries, and searches it all."""

MOST = 20  # lines of an answer

def on_second():
    if game.inventory.partial:
        return
    places = [(pack.name, pack.items) for pack in game.inventory.packs] + [("worn", game.inventory.equipped)]
    data["items"] = [(item.name, item.count, place) for place, items in places for item in items]

def command_find(words):
    """Lists the items that have all these words in their names."""
    words, found = words.lower().split(), []
    for character, kept in characters().items():
        for name, count, place in kept.get("items", []):
            if all([word in name.lower() for word in words]):
                found.append("%s: %s × %s (%s)" % (character, commas(count), name, place))
        sleep(0)  # a frame for each, however many mules you have
    for line in found[:MOST] or ["Nobody has that."]:
        print(line)
    if len(found) > MOST:
        print("And %d more." % (len(found) - MOST))
