// Measures how far words are apart, and finds what they have in common.
function levenshtein(s, t) {
  const m = s.length, n = t.length;
  const dp = Array.from({ length: m + 1 }, () => new Array(n + 1).fill(0));
  for (let i = 0; i <= m; ++i) dp[i][0] = i;
  for (let j = 0; j <= n; ++j) dp[0][j] = j;
  for (let i = 1; i <= m; ++i)
    for (let j = 1; j <= n; ++j)
      dp[i][j] = Math.min(dp[i - 1][j] + 1, dp[i][j - 1] + 1, dp[i - 1][j - 1] + (s[i - 1] !== t[j - 1]));
  return dp[m][n];
}

function common(s, t, memo = new Map()) {
  if (!s || !t) return "";
  const key = s + "|" + t;
  if (!memo.has(key)) {
    if (s[0] === t[0]) memo.set(key, s[0] + common(s.slice(1), t.slice(1), memo));
    else {
      const a = common(s.slice(1), t, memo), b = common(s, t.slice(1), memo);
      memo.set(key, a.length >= b.length ? a : b);
    }
  }
  return memo.get(key);
}

onFlag(() => {
  for (const [a, b] of [["kitten", "sitting"], ["goblin", "gremlin"], ["", "orc"]]) {
    out.push(levenshtein(a, b));
    out.push(common(a, b) || "(nothing)");
  }
});
