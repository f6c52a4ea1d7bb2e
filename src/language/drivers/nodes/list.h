typedef struct ListNode {
    int val;
    struct ListNode *next;
} ListNode;
