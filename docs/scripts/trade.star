"""Two clients trade an item while a fifth of the packets are lost.

    portalctl run docs/scripts/trade.star
"""

def test_trade_under_loss():
    bob = client("Bob")
    mine, his = value('carried("Apple")'), bob.value('carried("Apple")')
    do("fault loss 20")

    do("trade Bob")
    do("offer 2 Apple")
    wait(lambda: bob.game.trade.theirs == 1)
    do("accept")
    bob.do("accept")

    wait(lambda: game.trade.mine == 0 and not game.inventory.partial)
    expect(value('carried("Apple")') == mine - 2)
    expect(bob.value('carried("Apple")') == his + 2)
