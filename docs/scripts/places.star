"""A test with a case for each place, and a project's own invariant, track and hunt action.

    portalctl run docs/scripts/places.star
    portalctl hunt --project docs/scripts/places.star
"""

PLACES = {
    "the hall": ("0x01250126 [30 -60 0]", True),
    "the open land": ("42.1N, 33.6E", False),
}

def test_arrival(location, indoors):
    do("teleport", location)
    do("arrive")
    expect(game.teleport.outcome == "ready" and game.player.indoors == indoors)

cases(test_arrival, PLACES)

def invariant_experience(before):
    """Experience is never lost."""
    expect(game.character.experience >= before.character.experience)

def track_creatures():
    return len(objects("monster"))

def action_litter():
    do("drop", pick(game.inventory.items))
    sleep(between(0, 2))
    do("take", pick(objects()[:3]))
