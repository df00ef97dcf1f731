//! Equations on one line, as one would type them: `Fee=Debt× 8/365`.

use roxmltree::Node;

use super::xml::Element;

/// With spaces around it, so that 2½ is not 21/2.
pub fn fraction(above: &str, below: &str) -> String {
    format!(" {}/{} ", operand(above), operand(below))
}

pub fn scripted(base: &str, below: &str, above: &str) -> String {
    let script = |sign, text: &str| match text.trim() {
        "" => String::new(),
        text => format!("{sign}{}", operand(text)),
    };
    format!("{base}{}{} ", script('_', below), script('^', above))
}

pub fn root(degree: &str, of: &str) -> String {
    match degree.trim() {
        "" => format!("√({of})"),
        degree => format!("({of})^(1/{})", operand(degree)),
    }
}

/// In brackets, unless it is one word or figure.
fn operand(text: &str) -> String {
    let text = text.trim();
    let is_one = text.chars().all(|c| c.is_alphanumeric() || ".,%".contains(c));
    if is_one { text.into() } else { format!("({text})") }
}

/// One of Word's equations. `run` gives the text of a run.
pub fn office<'a>(node: Node<'a, 'a>, run: &mut dyn FnMut(Node<'a, 'a>) -> String) -> String {
    if node.name() == "r" {
        return run(node);
    }
    let shown = node.children().filter(|it| !matches!(it.name(), "del" | "moveFrom"));
    let children: Vec<(&str, String)> = shown.map(|it| (it.name(), office(it, run))).collect();
    let joined = |name: &str, joint: &str| {
        let named = children.iter().filter(|child| child.0 == name);
        named.map(|child| child.1.trim()).collect::<Vec<_>>().join(joint)
    };
    let part = |name| joined(name, "");
    let sign = |name, usual| node.children().find_map(|it| it.value(name)).unwrap_or(usual);
    match node.name() {
        "f" => fraction(&part("num"), &part("den")),
        "sSub" | "sSup" | "sSubSup" => scripted(&part("e"), &part("sub"), &part("sup")),
        "sPre" => scripted(" ", &part("sub"), &part("sup")) + &part("e"),
        "limLow" => scripted(&part("e"), &part("lim"), ""),
        "limUpp" => scripted(&part("e"), "", &part("lim")),
        "nary" => scripted(sign("chr", "∫"), &part("sub"), &part("sup")) + &part("e"),
        "rad" => root(&part("deg"), &part("e")),
        "func" => format!("{} {}", part("fName"), part("e")),
        "d" => {
            [sign("begChr", "("), &joined("e", sign("sepChr", "|")), sign("endChr", ")")].concat()
        }
        "eqArr" => joined("e", "; "),
        "m" => joined("mr", "; "),
        "mr" => joined("e", ", "),
        _ => children.into_iter().map(|child| child.1).collect(),
    }
}
