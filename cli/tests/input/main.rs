//! Which files and which history each kind of input gives, and what is refused.

mod archives;
mod commits;
mod damage;
mod folders;
mod forms;
mod packing;
mod repacking;
mod scene;
mod work_trees;
