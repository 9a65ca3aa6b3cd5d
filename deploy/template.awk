# Fills in a file that is being installed. Manual pages get their lists from the programs
# themselves, so they cannot fall behind.
#
#   @BINDIR@              that variable of the environment
#   @include FILE [DATA]  the file beside this one, in which @DATA@ is that word
#   @flags COMMAND        as roff: the flags that COMMAND --help lists
#   @commands PROGRAM     the commands that it lists
#   @subcommands PROGRAM  the same, each with its own flags
#   @console FILE         the tables of the console's reference
#   @settings FILE        the settings of a sample config

function fail(why) {
    print FILENAME ":" FNR ": " why >"/dev/stderr"
    exit 1
}

function substitute(line, data,    done, name) {
    while (match(line, /@[A-Z]+@/)) {
        name = substr(line, RSTART + 1, RLENGTH - 2)
        if (name != "DATA" && !(name in ENVIRON))
            fail("nothing sets " name)
        done = done substr(line, 1, RSTART - 1) (name == "DATA" ? data : ENVIRON[name])
        line = substr(line, RSTART + RLENGTH)
    }
    return done line
}

function read_lines(file, lines,    count, line) {
    while ((getline line <file) > 0)
        lines[++count] = line
    close(file)
    if (!count)
        fail("cannot read " file)
    return count
}

function read_help(command, lines,    count, line) {
    command = "\"$BUILD\"/" command " --help"
    while ((command | getline line) > 0)
        lines[++count] = line
    if (close(command) != 0 || !count)
        fail(command " failed")
    return count
}

function include(name, data,    folder, lines, count, i) {
    folder = FILENAME
    sub(/[^\/]*$/, "", folder)
    count = read_lines(folder name, lines)
    for (i = 1; i <= count; i++)
        expand(lines[i], data)
}

function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/~/, "\\(ti", text)
    return (text ~ /^[.']/ ? "\\&" : "") text
}

# Its words in capitals are the ones to be replaced.
function item(term, text,    words, count, i, styled) {
    count = split(term, words, " ")
    for (i = 1; i <= count; i++)
        styled = styled (i > 1 ? " " : "") (words[i] ~ /[A-Z]/ ? "\\fI" : "\\fB") roff(words[i]) "\\fR"
    print ".TP\n" styled "\n" roff(text)
}

# A line of --help is a term, and after two spaces its text. A long flag is followed by only one.
function split_entry(line, entry) {
    sub(/^ +/, "", line)
    if (!match(line, /^--[^ ]+( [^ ]+)?/) && !match(line, /^[^ ]+( [^ ]+)*/))
        fail("cannot read this help: " line)
    entry["term"] = substr(line, 1, RLENGTH)
    entry["text"] = substr(line, RLENGTH + 1)
    sub(/^ +/, "", entry["text"])
}

function flags(command,    lines, count, i, entry) {
    count = read_help(command, lines)
    for (i = 1; i <= count; i++) {
        if (lines[i] ~ /^  --/) {
            split_entry(lines[i], entry)
            item(entry["term"], entry["text"])
        }
    }
}

function commands(program, with_flags,    lines, count, i, entry, words) {
    count = read_help(program, lines)
    for (i = 1; i <= count; i++) {
        if (lines[i] !~ /^  [a-z]/)
            continue
        split_entry(lines[i], entry)
        item(entry["term"], entry["text"])
        if (with_flags) {
            split(entry["term"], words, " ")
            print ".RS"
            flags(program " " words[1])
            print ".RE"
        }
    }
}

function console(file,    lines, count, i, in_tables, cells) {
    count = read_lines(file, lines)
    for (i = 1; i <= count; i++) {
        if (lines[i] ~ /^## /) {
            in_tables = 1
            print ".SS " roff(substr(lines[i], 4))
        } else if (in_tables && lines[i] ~ /^\| `/) {
            split(lines[i], cells, / \| /)
            gsub(/^\| |[`\\]/, "", cells[1])
            gsub(/\\/, "", cells[2])
            item(cells[1], cells[2])
        }
    }
}

function settings(file,    lines, count, i, line, text) {
    count = read_lines(file, lines)
    for (i = 1; i <= count; i++) {
        line = lines[i]
        if (!sub(/^  \/\/ /, "", line))
            continue
        if (gsub(/^--- | ---$/, "", line)) {
            print ".SS " roff(line)
        } else if (match(line, /^"[a-z0-9_]+": /)) {
            sub(/,$/, "", line)
            print ".TP\n\\fB" substr(line, 2, RLENGTH - 4) "\\fR = " roff(substr(line, RLENGTH + 1))
            print roff(text)
            text = ""
        } else {
            text = text (text == "" ? "" : " ") line
        }
    }
}

function expand(line, data,    words) {
    split(line, words, " ")
    if (line !~ /^@[a-z]+ /)
        print substitute(line, data)
    else if (words[1] == "@include")
        include(words[2], words[3])
    else if (words[1] == "@flags")
        flags(words[2])
    else if (words[1] == "@commands" || words[1] == "@subcommands")
        commands(words[2], words[1] == "@subcommands")
    else if (words[1] == "@console")
        console(words[2])
    else if (words[1] == "@settings")
        settings(words[2])
    else
        fail("there is no " words[1])
}

{ expand($0) }
