//! The scripts that every page carries.

/// Plotly.js, with its licence notices, in a script element.
pub(crate) fn plotly() -> String {
    // The second element is MathJax: 2 MB that would turn `$5 or $6` in a label into a formula.
    let elements = plotly::Plot::offline_js_sources();
    elements.split_inclusive("</script>").take(1).collect()
}

/// Our own script. Its files share one scope.
pub(crate) const OURS: &str = concat!(
    include_str!("../script/text.js"),
    include_str!("../script/charts.js"),
    include_str!("../script/timeline.js"),
    include_str!("../script/cloud.js"),
    include_str!("../script/intensity.js"),
    include_str!("../script/page.js"),
);
