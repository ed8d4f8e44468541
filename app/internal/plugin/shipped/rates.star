"""Shows your experience and loot for each hour of this hunt."""

hunt = {}

def on_start():
    hunt.update(began = game.time, experience = game.character.experience, loot = 0)

def worth():
    return sum([item.value for item in game.inventory.items + game.inventory.equipped if item.kind != "container"])

def on_open(container):
    corpse, before = object(container), worth()
    while corpse and corpse.kind == "corpse" and game.container.id == container.id:
        sleep(0.25)
        hunt["loot"] += worth() - before
        before = worth()

def pane():
    me, seconds = game.character, game.time - hunt["began"]
    hours = max(seconds, 60) / 3600  # or the first kill would promise millions
    earned = me.experience - hunt["experience"]
    to_go = me.next_level - me.experience
    return [
        ("Time", clock(seconds)),
        ("Experience an hour", commas(earned / hours)),
        ("Loot an hour", commas(hunt["loot"] / hours)),
        ("Next level in", clock(to_go / earned * hours * 3600) if earned > 0 and to_go > 0 else "–"),
        button("Start again", on_start),
    ]
