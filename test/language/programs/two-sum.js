// Finds pairs and triples with a given sum.
/**
 * @param {number[]} nums
 * @param {number} target
 * @return {number[]}
 */
var twoSum = function (nums, target) {
    var seen = new Map();
    for (var i = 0; i < nums.length; i++) {
        var need = target - nums[i];
        if (seen.has(need)) return [seen.get(need), i];
        seen.set(nums[i], i);
    }
    return [];
};

var threeSum = function (nums) {
    nums.sort(function (a, b) { return a - b; });
    var res = [];
    for (var i = 0; i < nums.length - 2; i++) {
        if (i > 0 && nums[i] === nums[i - 1]) continue;
        var l = i + 1, r = nums.length - 1;
        while (l < r) {
            var s = nums[i] + nums[l] + nums[r];
            if (s < 0) l++;
            else if (s > 0) r--;
            else {
                res.push([nums[i], nums[l++], nums[r--]]);
                while (l < r && nums[l] === nums[l - 1]) l++;
            }
        }
    }
    return res;
};

onFlag(() => {
    out.push(twoSum([2, 7, 11, 15], 26).join());
    out.push(twoSum([1, 2], 9).length);
    out.push(threeSum([-1, 0, 1, 2, -1, -4, 3, -2]).map(t => "[" + t + "]").join(""));
});
