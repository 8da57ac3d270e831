// Deals blackjack from a shuffled shoe.
const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K'];
const SUITS = ['♠', '♥', '♦', '♣'];
let seed = 2024;

function rand() {
    seed = (seed * 16807) % 2147483647;
    return seed / 2147483647;
}

function handValue(hand) {
    let aces = 0;
    let total = 0;
    for (const { rank } of hand) {
        if (rank === 'A') aces++;
        total += rank === 'A' ? 11 : ['J', 'Q', 'K'].includes(rank) ? 10 : Number(rank);
    }
    for (; total > 21 && aces > 0; aces--) total -= 10;
    return total;
}

function describe(hand) {
    return `${hand.map((card) => card.rank + card.suit).join(' ')} (${handValue(hand)})`;
}

onFlag(() => {
    const shoe = SUITS.flatMap((suit) => RANKS.map((rank) => ({ rank, suit })));
    for (let i = shoe.length; i-- > 1; ) {
        const j = Math.floor(rand() * (i + 1));
        const card = shoe[i];
        shoe[i] = shoe[j];
        shoe[j] = card;
    }
    let chips = 100;
    repeat(4, () => {
        const [mine, dealer] = [shoe.splice(0, 2), shoe.splice(0, 2)];
        while (handValue(mine) < 16) mine.push(shoe.pop());
        while (handValue(dealer) < 17) dealer.push(shoe.pop());
        if (handValue(mine) > 21) chips -= 10;
        else chips += handValue(dealer) > 21 ? 10 : 10 * Math.sign(handValue(mine) - handValue(dealer));
        out.push(`${describe(mine)} v ${describe(dealer)}: ${chips}`);
    });
});
