//! Bytes in, [`Snapshot`](crate::Snapshot) out: archives, folders and git objects.
