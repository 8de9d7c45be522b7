"""Words that tell what a column or a label is for. All are in the form that `wording.fold` gives."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# "None" is absent on purpose: it is a class in None / Mild / Severe.
MISSING = _words("""
    na n/a n.a nan null <na> \\n ? - -- --- – — . #n/a #div/0! #value! #ref! #name? #num! #null! #nv
""") | {""}

# Spellings of the two sides of one question: negative, then positive.
SYNONYMS = (
    (_words("no n false f 0"), _words("yes y true t 1")),
    (_words("fail failed f 0"), _words("pass passed p 1")),
    (_words("m male"), _words("f female")),
)

NEGATIVE = _words("""
    no n false f 0 - fail failed failure negative neg absent reject rejected denied declined bad benign
    healthy control normal ham legit lose lost loss off none wrong incorrect alive failures
    nein non não nee nej nie нет hayır falsch faux falso durchgefallen échec échoué refusé suspenso
    reprobado reprovado bocciato gezakt незачет незачёт 否 不合格 不及格 불합격 ✗ ✘ ❌
""")
POSITIVE = _words("""
    yes y true t 1 + pass passed p success positive pos present admit admitted accept accepted approved good
    malignant sick case spam fraud win won on correct survived default churn dead successes
    ja oui sí si sì sim tak да evet wahr vrai verdadero vero bestanden réussi admis reçu aprobado aprovado
    promosso geslaagd зачет зачёт 是 合格 及格 합격 ✓ ✔ ✅
""")
NEGATIONS = ("not", "no", "non", "un", "in", "dis", "did not", "didn't", "nicht", "niet", "не", "不")

# Each scale runs from lowest to highest; "/" joins words of about the same rank.
SCALES = tuple(
    tuple(word for step in scale.split(",") for word in step.strip().split("/"))
    for scale in (
        "fail/failed, very poor, poor/bad/weak, below average, borderline, pass/passed, fair/ok,"
        "satisfactory, average, above average, credit, good, merit, very good, great, distinction,"
        "high distinction, excellent, outstanding",
        "none/no/absent/normal, minimal/slight, mild, moderate, severe, very severe, critical",
        "none, very low, low/lower, mid/middle/med/medium/moderate/average/normal, high/upper, very high",
        "tiny, small/short, medium, large/big/long/tall, huge",
        "xs, s, m, l, xl, xxl",
        "never, rarely/seldom, sometimes, often/usually, always",
        "strongly disagree, disagree, neutral, agree, strongly agree",
        "negative, neutral, positive",
        "no, maybe, yes",
        "loss/lose/lost, draw/tie, win/won",
        "beginner, intermediate, advanced, expert",
        "easy, medium, hard",
        "cold, cool, mild, warm, hot",
        "bronze, silver, gold, platinum",
        "freshman, sophomore, junior, senior",
        "first, second, third, fourth, fifth",
    )
)

# Column names.
OUTCOMES = _words("""
    target label y outcome result results response pass passed passes fail failed admit admitted admission
    accepted approved default survived churn churned diagnosis species purchased bought success spam fraud
    bestanden ergebnis résultat resultat resultado aprobado aprovado réussi admis результат
""")
SCORES = _words("score scores mark marks grade points exam final result percent percentage punkte nota")
BACKGROUND = _words("""
    sex gender female male age year group section school cohort teacher term semester geschlecht sexe sexo
""")
MEASURES = SCORES | _words("""
    x hour hours hrs h time minutes day days week weeks month months year years age dose study studied sleep
    size height weight length income temperature temp count stunden heures horas ore uren часы
""")
IDENTIFIERS = _words(
    "id uuid uid sid pid studentid userid rowid rownames unnamed rollno sno srno matrikelnummer"
)
# These name an identifier only when the column's values do not repeat.
COUNTERS = _words("""
    # no nr num number numéro numero número nummer n° nº index idx row roll serial code key obs
    observation student pupil candidate subject patient participant person respondent customer user case
    record sample matrikel schüler élève étudiant alumno estudiante aluno zip postcode phone
""")
FREE_TEXT = _words("name names surname email comment comments remark remarks notes nom nombre nome имя")
# Whole column names, without their spaces. They hold people's names, however often those repeat.
PEOPLE = _words("""
    surname forename firstname lastname givenname familyname middlename preferredname fullname studentname
    pupilname candidatename patientname username email emailaddress vorname nachname prénom apellido apellidos
    cognome sobrenome achternaam voornaam фамилия
""")
COUNTS = _words("count counts freq frequency n cases anzahl häufigkeit effectif frecuencia")
TRIALS = _words("n total trials tested exposed attempts size gesamt")
COLUMN_WORDS = OUTCOMES | MEASURES | BACKGROUND | IDENTIFIERS | FREE_TEXT

UNITS = _words("""
    h hr hrs hour hours min mins minutes s sec seconds days weeks years yrs kg g mg lb lbs m cm mm km l ml k
    % $ € £ usd eur gbp pts points °c °f unit units - –
""")
SUMMARIES = _words("""
    total totals subtotal sum average averages avg mean median count highest lowest possible
    minimum maximum sd std stdev overall summe gesamt mittelwert durchschnitt somme moyenne suma promedio
    media totale totaal итого всего 合计 总计 合計 합계
""")
