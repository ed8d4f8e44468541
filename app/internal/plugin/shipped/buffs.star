"""Renews your buffs when you ask: the spells that you have cast on yourself, and those on your spell bars."""

DUE = 5 * 60  # seconds left, under which a buff is renewed
TRIES = 3  # since a spell can fizzle

def is_buff(spell):
    return spell.beneficial and spell.duration > 0 and not spell.needs_target

def on_second():
    for spell in game.magic.enchantments:
        if spell.surpassed:
            data.pop(spell.name, None)
        elif is_buff(spell):
            data[spell.name] = spell.id

def strongest(spells):
    """Leaves out those that another of them would surpass."""
    return {spell.category: spell for spell in sorted(spells, key = lambda spell: spell.power)}.values()

def buffs():
    wanted = set(data.values() + [spell.id for spells in game.magic.bars for spell in spells])
    return strongest([spell for spell in game.magic.book if spell.id in wanted and is_buff(spell)])

def left(buff):
    return max([0] + [spell.left for spell in game.magic.enchantments if spell.id == buff.id])

def is_due(buff):
    return left(buff) < min(DUE, buff.duration / 2)

def renew():
    due = [buff for buff in buffs() if is_due(buff)]
    if not due:
        print("No buff is due." if buffs() else "Cast your buffs once, or put them on a spell bar.")
        return

    worn, mode = game.inventory.equipped, game.combat.mode
    casters = [item for item in worn + game.inventory.items if item.kind == "caster"]
    borrowed = casters and not casters[0].worn_at
    if borrowed:
        do("equip", casters[0])
    for buff in due:
        for _ in range(TRIES):
            if is_due(buff):
                attempt("cast", buff)

    do("combat peace")
    if borrowed:
        attempt("unequip", casters[0])
    for item in worn:
        if item.id not in [still.id for still in game.inventory.equipped]:
            do("equip", item)
    do("combat", mode)
    print("Renewed %d of %d." % (len([buff for buff in due if not is_due(buff)]), len(due)))

def command_buffs(words):
    """Renews those that are due; with forget, starts the list afresh."""
    if words == "forget":
        data.clear()
    else:
        renew()

key("alt+b", renew)

def pane():
    soonest = sorted(buffs(), key = left)[:6]
    bars = [bar(buff.name, left(buff) / buff.duration, clock(left(buff))) for buff in soonest]
    return bars + [button("Renew", renew)] if bars else None
