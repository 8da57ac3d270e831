// Merges and reverses linked lists, and finds their middle.
class ListNode {
  constructor(val = 0, next = null) {
    this.val = val;
    this.next = next;
  }
}

const build = (values) => values.reduceRight((next, val) => new ListNode(val, next), null);

function merge(a, b) {
  const dummy = new ListNode();
  let tail = dummy;
  while (a && b) {
    if (a.val <= b.val) { tail.next = a; a = a.next; }
    else { tail.next = b; b = b.next; }
    tail = tail.next;
  }
  tail.next = a || b;
  return dummy.next;
}

function reverse(head) {
  let prev = null;
  while (head !== null) [head.next, prev, head] = [prev, head, head.next];
  return prev;
}

function middle(head) {
  let slow = head, fast = head;
  while (fast?.next) {
    slow = slow.next;
    fast = fast.next.next;
  }
  return slow;
}

const text = (node) => (node ? `${node.val}>${text(node.next)}` : "end");

onFlag(() => {
  const all = merge(build([1, 4, 4, 9]), build([0, 4, 5]));
  out.push(text(all));
  out.push(middle(all).val);
  out.push(text(reverse(all)));
  out.push(text(merge(null, build([]))));
});
