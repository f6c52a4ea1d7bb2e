#!/bin/sh
# Any command will do that writes JUnit XML.
check() {
  name=$1 wanted=$2
  shift 2
  printf '<testcase name="%s">' "$name"
  [ "$(python3 initials.py "$@")" = "$wanted" ] || printf '<failure message="expected %s"/>' "$wanted"
  echo '</testcase>'
}

{
  echo '<testsuite>'
  check capitals OJ Online Judge
  check small-letters OJ online judge
  echo '</testsuite>'
} >results.xml
