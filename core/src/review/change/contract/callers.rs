//! Whether a word in other code really means a given public name. Where that cannot be told, it does not.

use std::cell::{LazyCell, RefCell};

use super::is_telling;
use super::names::Altered;
use crate::collections::{Map, Set};
use crate::language::detail::{Declared, Declares, Use};
use crate::language::{Import, ImportKind};
use crate::path;
use crate::resolve::Target;
use crate::review::change::context::Context;
use crate::review::change::search::{Holder, Search, words};

const OWN_OBJECT: &[&str] = &["self", "this", "cls", "Self"];
/// Words that may stand between a variable and its type.
const TYPE_PREFIXES: &[&str] = &["new", "mut", "await"];

pub struct Callers<'a> {
    context: &'a Context<'a>,
    search: &'a Search<'a>,
    /// By holder and changed file.
    reached: RefCell<Map<(usize, usize), bool>>,
    /// By holder and type.
    variables: RefCell<Map<(usize, Box<str>), Variables>>,
}

type Variables = Set<String>;

fn leads_to(target: &Target, file: usize) -> bool {
    matches!(target, Target::Files(group) if group.contains(&file))
}

impl<'a> Callers<'a> {
    pub fn new(context: &'a Context<'a>, search: &'a Search<'a>) -> Self {
        Self { context, search, reached: RefCell::default(), variables: RefCell::default() }
    }

    /// The holder's imports that led to the name's file before the change.
    fn former_imports(&self, it: &Altered<'_>, holder: &Holder<'_>) -> Vec<&'a Import> {
        let former = self.context.former_index(&holder.file.path).into_iter();
        let all = former.flat_map(|index| self.context.before.evidence.imports_of(index));
        all.filter(|(_, target)| leads_to(target, it.old.index)).map(|(import, _)| import).collect()
    }

    /// The line of an import that still asks the name's file for it, in vain.
    pub fn broken_import(&self, it: &Altered<'_>, holder: &Holder<'_>) -> Option<u32> {
        let (Declared { name, owner: None, .. }, after) = (it.declared, &self.context.after) else { return None };
        let home = after.evidence.files.index_of(it.old.path());
        let needs_import = holder.detail.as_ref().is_some_and(|detail| detail.needs_import);
        let is_broken = |(import, target): &(&Import, &Target)| match target {
            _ if import.is_guarded || !import.names.contains(name) => false,
            Target::Files(group) => {
                needs_import
                    && home.is_some_and(|home| group.contains(&home))
                    && !group.iter().any(|&file| self.gives(file, name))
            }
            Target::Missing | Target::Undeclared => {
                self.former_imports(it, holder).iter().any(|old| old.module == import.module)
            }
            _ => false,
        };
        after.evidence.imports_of(holder.index).find(is_broken).map(|(import, _)| import.line)
    }

    fn gives(&self, index: usize, name: &str) -> bool {
        let file = &self.context.after.evidence.files[index];
        let changed = self.context.edit_at(&file.path).and_then(|edit| self.context.new_side(edit));
        let holder = self.search.holders(name).find(|holder| holder.index == index);
        let is_declared = |holder: &Holder<'_>| {
            let mut declared = holder.declarations(name).filter(|it| it.owner.is_none()).peekable();
            // A name that is there but not declared may be imported, or made in some other way.
            if declared.peek().is_some() {
                declared.any(|it| it.is_public)
            } else {
                holder.uses(name).any(|found| found.call.is_none())
            }
        };
        path::stem(&file.path) == name
            || changed.and_then(|new| new.detail).is_some_and(|detail| detail.is_open)
            || holder.is_some_and(is_declared)
    }

    /// The uses that mean this name, on lines that the change did not write.
    pub fn uses<'h>(&self, it: &'h Altered<'_>, holder: &'h Holder<'_>) -> Vec<&'h Use> {
        let Declared { name, owner, .. } = it.declared;
        let is_home = holder.file.path == it.old.edit.path();
        let is_same_language = holder.file.language.map(|it| it.name) == it.old.file.language.map(|it| it.name);
        if !is_same_language || !is_home && !self.reached(it, holder) {
            return Vec::new();
        }
        let declaring_lines: Set<u32> = holder.declarations(name).map(|declared| declared.line).collect();
        let uses = holder.uses(name).filter(|found| !declaring_lines.contains(&found.line));
        let kept = uses.clone().filter(|found| !self.context.adds(&holder.file.path, found.line));
        if let Some(owner) = owner {
            let mut known = self.variables.borrow_mut();
            let variables = known.entry((holder.index, owner.clone())).or_insert_with(|| variables_of(owner, holder));
            let owner_s_lines = LazyCell::new(|| holder.lines_with(owner).map(|(line, _)| line).collect::<Set<u32>>());
            let is_on_owner = |found: &&Use| match found.qualifier.as_deref() {
                Some("") => owner_s_lines.contains(&found.line),
                Some(word) => {
                    word.eq_ignore_ascii_case(owner)
                        || variables.contains(word)
                        || is_home && OWN_OBJECT.contains(&word)
                }
                None => false,
            };
            return kept.filter(is_on_owner).collect();
        }
        let is_bare_free = !uses.clone().any(|found| found.binds) && self.takes_bare(it, holder, is_home);
        let (file, folder) = (path::stem(it.old.path()), path::name(path::parent(it.old.path())));
        let modules = [file, folder, "crate", "super"];
        let is_module = |word: &str| {
            modules.iter().any(|module| module.replace('_', "").eq_ignore_ascii_case(&word.replace('_', "")))
        };
        // A plain word that is not called may be any variable.
        let is_plain_function = it.declared.kind == Declares::Function && !is_telling(name);
        let stands_alone = |found: &Use| is_bare_free && (found.call.is_some() || !is_plain_function);
        kept.filter(|found| found.qualifier.as_deref().map_or(stands_alone(found), |word| !is_home && is_module(word)))
            .collect()
    }

    /// Whether imports led from the holder to the name's file before the change.
    fn reached(&self, it: &Altered<'_>, holder: &Holder<'_>) -> bool {
        let (former, imports) = (self.context.former_index(&holder.file.path), &self.context.before.evidence.imports);
        *self.reached.borrow_mut().entry((holder.index, it.old.index)).or_insert_with(|| {
            former.is_some_and(|former| imports.imported_by(former).any(|file| file == it.old.index))
                || imports.reached_from(former, |_| true).contains(&it.old.index)
        })
    }

    /// Whether the name, standing alone in the holder, came from its file and not from some other place.
    fn takes_bare(&self, it: &Altered<'_>, holder: &Holder<'_>, is_home: bool) -> bool {
        let name = &it.declared.name;
        let names_it = |import: &Import| {
            import.kind != ImportKind::Mention
                && (import.names.contains(name) || words(&import.module).next_back() == Some(name))
        };
        let is_declared = !is_home && holder.declarations(name).next().is_some();
        match self.context.after.evidence.imports_of(holder.index).find(|(import, _)| names_it(import)) {
            _ if is_declared => false,
            Some((_, target)) => matches!(target, Target::Files(_) | Target::Missing),
            None if holder.detail.as_ref().is_some_and(|detail| detail.needs_import) => is_home,
            None => {
                let is_beside = path::parent(&holder.file.path).ends_with(path::name(path::parent(it.old.path())));
                is_beside || !self.former_imports(it, holder).is_empty() && it.declared.signature.is_none()
            }
        }
    }
}

/// The words that stand as variables of this type: `cart = Cart(`, `cart := NewCart(`, `Cart cart`, `cart *Cart`.
fn variables_of(owner: &str, holder: &Holder<'_>) -> Set<String> {
    let maker = maker_of(owner);
    let beside = holder.lines_near(owner).chain(holder.lines_near(&maker)).flat_map(|(_, line)| {
        let words: Vec<&str> = words(line).filter(|word| !TYPE_PREFIXES.contains(word)).collect();
        let at = words.iter().position(|word| *word == owner || *word == maker)?;
        let is_declaration = line.contains(&format!("{owner} {}", words.get(at + 1).unwrap_or(&"\n")));
        if is_declaration { words.get(at + 1).copied() } else { words.get(at.checked_sub(1)?).copied() }
    });
    beside.map(str::to_owned).collect()
}

pub fn maker_of(owner: &str) -> String {
    format!("New{owner}")
}
