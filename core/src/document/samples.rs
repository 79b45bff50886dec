//! Code samples that a site's page sets between template tags, with no fence.

use super::Link;
use crate::rubric::Term;
use crate::snapshot::text;

const SAMPLE_TAGS: &[&str] = &["highlight", "code", "codeblock", "example", "set", "capture"];

pub const TERMS: &[Term] = &[Term::List("template tags whose content is a sample, or is shown elsewhere", SAMPLE_TAGS)];

/// Those from `{% highlight %}` to `{% endhighlight %}`, or from `{{< code >}}` to `{{< /code >}}`.
pub fn drop_links(page: &str, links: &mut Vec<Link>) {
    if links.is_empty() || ["{%", "{{<"].iter().all(|mark| text::find(page, mark).is_none()) {
        return;
    }
    let mut samples: Vec<(u32, u32)> = Vec::new();
    let mut opened = None;
    for (line, content) in (1..).zip(page.lines()) {
        let tags = content.split('{').skip(1).filter_map(|rest| rest.strip_prefix(['%', '<']));
        for name in tags.filter_map(|tag| tag.split([' ', '-', '%', '>']).find(|word| !word.is_empty())) {
            let closed = name.strip_prefix("end").or_else(|| name.strip_prefix('/'));
            if SAMPLE_TAGS.contains(&name) {
                opened = Some(line);
            } else if closed.is_some_and(|name| SAMPLE_TAGS.contains(&name)) {
                samples.extend(opened.take().map(|first| (first, line)));
            }
        }
    }
    links.retain(|link| {
        let next = samples.get(samples.partition_point(|(_, last)| *last < link.line));
        next.is_none_or(|(first, _)| link.line < *first)
    });
}
