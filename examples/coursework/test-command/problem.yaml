format: 1
name: Initials
reference: submissions/accepted/upper
tests: {command: ./check.sh, files: [check.sh], report: results.xml}
