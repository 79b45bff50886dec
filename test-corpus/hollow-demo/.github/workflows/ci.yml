on: push
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - run: echo "npm test"
