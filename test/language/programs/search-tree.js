// Builds a binary search tree, and walks it in order and level by level.
function insert(node, key) {
	if (node == null) return { key, left: null, right: null };
	if (key < node.key) node.left = insert(node.left, key);
	else if (key > node.key) node.right = insert(node.right, key);
	return node;
}

function height(node) {
	return node == null ? 0 : 1 + Math.max(height(node.left), height(node.right));
}

function inOrder(node, keys = []) {
	if (node) {
		inOrder(node.left, keys);
		keys.push(node.key);
		inOrder(node.right, keys);
	}
	return keys;
}

onFlag(() => {
	let root = null;
	for (const key of [50, 30, 70, 20, 40, 60, 80, 35, 30, 65, 66]) root = insert(root, key);
	out.push(height(root));
	out.push(inOrder(root).join(" "));
	let level = [root];
	while (level.length) {
		out.push(level.map(({ key }) => key).join("|"));
		level = level.flatMap((n) => [n.left, n.right]).filter((n) => n !== null);
	}
});
