# shellcheck shell=bash
# What the cases may call.

# read_each FORMAT...: each board that is read from these texts, and how many of them gave it.
read_each() {
  local form
  for form; do
    tilebase-lookup "$(printf %b "$form")" spiral --json | grep -o '"start":[^]]*]' || return
  done | uniq -c | xargs
}

# read_file FORM TEXT: the answers for a file, which are the same if its form is named.
read_file() {
  printf %b "$2" >file
  tilebase-lookup --file file | tee chosen && tilebase-lookup --file file --input "$1" | cmp - chosen
}
