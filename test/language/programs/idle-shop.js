// Buys whatever pays back soonest in an idle game.
const shop = {
  gold: 20,
  items: [
    { name: "cursor", base: 15, rate: 0.5, owned: 0 },
    { name: "farm", base: 100, rate: 4, owned: 0 },
    { name: "mine", base: 1.1e3, rate: 48, owned: 0 },
  ],
  price(item) {
    return Math.ceil(item.base * 1.15 ** item.owned);
  },
  income() {
    return this.items.reduce((sum, { rate, owned }) => sum + rate * owned, 0);
  },
  buy(item) {
    if (this.gold < this.price(item)) return false;
    this.gold -= this.price(item);
    item.owned++;
    return true;
  },
};

onFlag(() => {
  for (let minute = 1; minute <= 8; minute++) {
    const byValue = [...shop.items].sort((a, b) => shop.price(a) / a.rate - shop.price(b) / b.rate);
    const bought = byValue.filter((item) => shop.buy(item)).map((item) => item.name);
    shop.gold += shop.income() * 60;
    out.push(`${String(minute).padStart(2, "0")}:00 ${bought.join("+") || "saving"} ${shop.gold}`);
  }
  out.push(shop.gold > 1_000);
});
