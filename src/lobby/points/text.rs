use crate::dialogue::{Text, texts};

texts! {
    summary() =>
        "Ihre Punkte und Fristen",
        "Your points and deadlines";
    rules() =>
        "Zeigt Ihre Punkte, die Kommentare dazu und die Fristen. Dazu fragt es nach dem\nToken, das Ihr Tutor Ihnen gegeben hat. Option: token=... erspart die Frage.",
        "Shows your points, the comments on them and the deadlines. It asks for the\ntoken that your tutor gave you. Option: token=... skips the question.";
    no_points_here() =>
        "Punkte gibt es nur auf einem Server mit Notenbuch.",
        "only a server with a gradebook knows points.";
    ask_token() =>
        "Ihr Token? ",
        "Your token? ";
    token_needed() =>
        "erlaubt ist das Token von Ihrem Tutor; menue bricht ab.",
        "expected the token from your tutor; menu leads back.";
    token_not_known() =>
        "unbekanntes Token; bitte fragen Sie Ihren Tutor.",
        "unknown token; please ask your tutor.";
    unreadable() =>
        "Das Notenbuch ist gerade nicht lesbar. Bitte versuchen Sie es später.",
        "The gradebook cannot be read just now. Please try again later.";
    task_points(task: Text, points: Text, most: Text, state: Text) =>
        "{task:<16} {points:>3} von {most}, {state}",
        "{task:<16} {points:>3} of {most}, {state}";
    graded() =>
        "vom Tutor",
        "from your tutor";
    still_open() =>
        "offen",
        "open";
    passed_in_time() =>
        "bestanden",
        "passed";
    passed_late() =>
        "zu spät bestanden",
        "passed late";
    deadline(time: &str) =>
        "Frist {time}",
        "deadline {time}";
    extended_deadline(time: &str) =>
        "Frist {time} (verlängert)",
        "deadline {time} (extended)";
    comment(text: &str) =>
        "  Kommentar: {text}",
        "  Comment: {text}";
    total_points(points: Text, most: Text) =>
        "Punkte: {points} von {most}",
        "Points: {points} of {most}";
}
