// Lists and trees. In a build this follows the text of driver.rs.
// A list is a tree whose nodes have one link, so both are read and printed in level order.

const MOST_NODES: usize = 1_000_000;

type Shared<T> = std::rc::Rc<std::cell::RefCell<T>>;

pub mod listnode {
    #[derive(PartialEq, Eq, Clone, Debug)]
    pub struct ListNode {
        pub val: i32,
        pub next: Option<Box<ListNode>>,
    }

    impl ListNode {
        pub fn new(val: i32) -> Self {
            Self { val, next: None }
        }
    }
}

pub mod treenode {
    #[derive(PartialEq, Eq, Debug)]
    pub struct TreeNode {
        pub val: i32,
        pub left: Option<std::rc::Rc<std::cell::RefCell<TreeNode>>>,
        pub right: Option<std::rc::Rc<std::cell::RefCell<TreeNode>>>,
    }

    impl TreeNode {
        pub fn new(val: i32) -> Self {
            Self { val, left: None, right: None }
        }
    }
}

/// Owns a node.
trait Pointer {
    type Node;

    fn to(node: Self::Node) -> Self;
    fn address(&self) -> *const Self::Node;
}

impl<T> Pointer for Box<T> {
    type Node = T;

    fn to(node: T) -> Self {
        Box::new(node)
    }

    fn address(&self) -> *const T {
        &**self
    }
}

impl<T> Pointer for Shared<T> {
    type Node = T;

    fn to(node: T) -> Self {
        Self::new(node.into())
    }

    fn address(&self) -> *const T {
        self.as_ptr()
    }
}

impl<T: 'static> ChangedInPlace for Option<Shared<T>>
where
    Self: Show,
{
    fn watch(self) -> (Self, Watcher) {
        let root = std::mem::ManuallyDrop::new(self.clone());
        (self, Box::new(move |out| Show::show(&*root, out)))
    }
}

impl<T: ChangedInPlace + Clone> ChangedInPlace for &'static T {
    fn watch(self) -> (Self, Watcher) {
        (self, T::clone(self).watch().1)
    }
}

/// A list or a tree, or an array of them.
pub trait MadeOfNodes {}

impl<T: MadeOfNodes> MadeOfNodes for Vec<T> {}
impl<T: MadeOfNodes> MadeOfNodes for [T] {}
impl<T: MadeOfNodes + ?Sized> MadeOfNodes for &T {}
impl<T: MadeOfNodes + ?Sized> MadeOfNodes for &mut T {}

pub fn made_of_nodes<T: MadeOfNodes>(value: T) -> T {
    value
}

macro_rules! nodes {
    ($pointer:ty, [$($link:ident)+], $make:expr) => {
        impl MadeOfNodes for Option<$pointer> {}

        impl Argument for Option<$pointer> {
            /// From the last node to the first, since a `Box` cannot be changed once its parent has it.
            fn read(input: &mut Input, _: Length) -> Self {
                let length: usize = input.word();
                let values: Vec<Option<i32>> = (0..length).map(|_| input.word::<String>().parse().ok()).collect();
                let links = [$(stringify!($link)),+].len();
                let mut earlier_nodes = values.iter().flatten().count();
                let mut places: Vec<Self> = (0..=links * earlier_nodes).map(|_| None).collect();
                for (index, value) in values.iter().enumerate().rev() {
                    if let Some(value) = *value {
                        earlier_nodes -= 1;
                        let mut node = $make(value as _);
                        let mut children = places[1 + links * earlier_nodes..].iter_mut();
                        $(node.$link = children.next().and_then(Option::take);)+
                        places[index] = Some(Pointer::to(node));
                    }
                }
                places[0].take()
            }
        }

        impl Show for Option<$pointer> {
            fn show(&self, out: &mut String) {
                // The root keeps every node alive, and nothing changes one while it is printed.
                let node_of = |place: &Self| place.as_ref().map(|pointer| unsafe { &*Pointer::address(pointer) });
                let (mut places, mut index, mut count, mut end) = (vec![node_of(self)], 0, 0, 0);
                while let Some(&place) = places.get(index) {
                    index += 1;
                    if let Some(node) = place {
                        count += 1;
                        if count > MOST_NODES {
                            return "endless".show(out);
                        }
                        $(places.push(node_of(&node.$link));)+
                        end = index;
                    }
                }
                places[..end].iter().map(|place| place.map(|node| node.val)).collect::<Vec<_>>().show(out);
            }
        }
    };
}
