"""A tree as text with every grouping written out, so that a test can state one in a line."""

from ohscript.language import parse_formula, tree


def shape(node):
    match node:
        case tree.Name():
            return node.name
        case tree.Number():
            return f"{node.value:g}"
        case tree.Bracket():
            return f"[{shape(node.inner)}]"
        case tree.Prefix():
            return f"({' '.join(node.operators)} {shape(node.operand)})"
        case tree.Power() | tree.Chain():
            is_power = isinstance(node, tree.Power)
            signs = (
                [" ".join(("**", *run)) for run in node.prefixes] if is_power else node.operators
            )
            rest = zip(signs, node.operands[1:], strict=True)
            return f"({shape(node.operands[0])}{''.join(f' {s} {shape(o)}' for s, o in rest)})"
        case tree.Ladder():
            arms = zip(node.conditions, node.values, strict=True)
            tests = "".join(f"{shape(condition)} ? {shape(value)} : " for condition, value in arms)
            return f"({tests}{shape(node.otherwise)})"
        case tree.When():
            action = f" {node.action.kind} {shape(node.action.value)}" if node.action else ""
            return f"WHEN {shape(node.condition)}{action}"
    return "; ".join(map(shape, tree.children(node))) if node else ""


def shapes(text):
    """Each function of a file that has no error, by name."""
    parsed = parse_formula(text)
    assert [str(found) for found in parsed.diagnostics if found.severity == "error"] == []
    return {name: shape(section.tree) for name, section in parsed.definitions.items()}


def findings(text, severity="error"):
    return [found for found in parse_formula(text).diagnostics if found.severity == severity]
