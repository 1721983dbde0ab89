use super::*;
use crate::games::danube::Cargo;

fn with_kalle<'a>(from: &'a str, to: &'a str) -> Result<Declaration<'a>, Text> {
    drawn(from, &[Cargo::Kalle], Direction::Forward, to)
}

fn drawn<'a>(
    from: &'a str,
    moves: &[Cargo],
    direction: Direction,
    to: &'a str,
) -> Result<Declaration<'a>, Text> {
    let labels = moves.iter().copied().map(Label::Move).collect();
    Ok(Declaration::Transition {
        from,
        labels,
        direction,
        to,
    })
}

#[test]
fn an_arrow_keeps_its_direction() {
    for (line, direction) in [
        ("a <-kalle-> b", Direction::Both),
        ("a<-kalle->b", Direction::Both),
        ("a <-- k --> b", Direction::Both),
        ("a<- k ->b", Direction::Both),
        ("a ←k→ b", Direction::Both),
        ("a <=k=> b", Direction::Both),
        ("a <-> b: k", Direction::Both),
        ("a<->b:k", Direction::Both),
        ("a <=> b: k", Direction::Both),
        ("a ↔ b: k", Direction::Both),
        ("(a, k) <-> b", Direction::Both),
        ("a,k<->b", Direction::Both),
        ("a <-kalle- b", Direction::Backward),
        ("a <- k <- b", Direction::Backward),
    ] {
        assert_eq!(
            read(line),
            drawn("a", &[Cargo::Kalle], direction, "b"),
            "{line}"
        );
    }
}

#[test]
fn no_move_of_a_list_is_lost() {
    let both = drawn("a", &[Cargo::Kalle, Cargo::Golf], Direction::Forward, "b");
    for line in [
        "a k, g b",
        "a {k,g} b",
        "a k | g b",
        "a-k,g->b",
        "a,k,g->b",
        "d(a,k,g)=b",
        "a -> b: 'k','g'",
    ] {
        assert_eq!(read(line), both, "{line}");
    }
}

#[test]
fn a_label_is_understood_whole_or_not_at_all() {
    for label in [
        "!k", "¬k", "~k", "^k", "k*", "k+", "k?", "k'", "[^k]", "!(k)", "(k)*", "[k", "k,!g",
    ] {
        for notation in [
            "a L b",
            "a -L-> b",
            "a-L->b",
            "a,L,b",
            "a -> b: L",
            "(a, L) -> b",
            "a -> b [label=\"L\"]",
        ] {
            let line = notation.replace('L', label);
            assert!(read(&line).is_err(), "{line}");
        }
    }
    for line in [
        "a -k b",
        "a -k- b",
        "a <k> b",
        "a <= b: k",
        "a -> b [dir=both, label=k]",
        "a -!(a,k)-> b",
    ] {
        assert!(read(line).is_err(), "{line}");
    }
}

#[test]
fn a_state_may_be_named_like_a_role() {
    assert_eq!(read("start: kalle -> b"), with_kalle("start", "b"));
}

#[test]
fn every_notation_gives_the_same_transition() {
    for notation in [
        "A kalle B",
        "A -kalle-> B",
        "A --Kalle--> B # hin",
        "A-kalle->B",
        "A - k -> B",
        "A -> kalle -> B",
        "A -(kalle)-> B",
        "A,kalle,B",
        "A, kalle, B;",
        "A;k;B",
        "(A, kalle, B)",
        "A -> B: kalle",
        "A->B:k",
        "A --> B : kalle",
        "A → B (kalle)",
        "\"A\" -> \"B\" [label=\"kalle\"];",
        "A, kalle -> B",
        "A: kalle -> B",
        "(A, kalle) -> B",
        "δ(A,kalle) = B",
    ] {
        // A state may be named like a move.
        for (from, to) in [("q0", "q1"), ("a", "s"), ("alle-in-ulm", "SG|IK")] {
            let line = notation.replace('A', from).replace('B', to);
            assert_eq!(read(&line), with_kalle(from, to), "{line}");
        }
    }
}

#[test]
fn a_name_between_blanks_may_hold_any_punctuation() {
    for (from, to) in [
        ("{I,K}", "{S,G}"),
        ("(a)", "(b)"),
        ("a->b", "x=1"),
        ("ISKG-", "-ISKG"),
    ] {
        assert_eq!(read(&format!("{from} kalle {to}")), with_kalle(from, to));
    }
}

#[test]
fn a_final_state_has_many_keys() {
    for line in ["ziel: q9", "Ende: q9", "Endzustände = q9", "final : q9,"] {
        assert_eq!(
            read(line),
            Ok(Declaration::Role(Role::Goal, vec!["q9"])),
            "{line}"
        );
    }
}
