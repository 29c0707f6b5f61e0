# Copy to .gitlab-ci.yml, protect the default branch, and add a nightly pipeline schedule for it.
#
# Keep each ${env:NAME} of catalog.yaml in protected, masked variables, scoped to two environments:
#   prod-read  accounts that only read
#   prod       accounts that write; protect it, so that only approvers can start apply
# Those jobs run only on the default branch, so pom.xml and catalog.yaml, which decide what code runs
# and where secrets go, are never those of a merge request.
#
# COMMENT_TOKEN is a project access token with the Reporter role and the api scope, scoped to the
# environment comment. Whoever can push a branch can read it. Without it the report is only an artifact.
stages: [plan, comment, apply]

default:
  image: maven:3.9-eclipse-temurin-17

diff:
  stage: plan
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    - rm -rf target/catalog
    - mvn -B -q catalog:diff -Dcatalog.env=prod -Dcatalog.base="$CI_MERGE_REQUEST_DIFF_BASE_SHA"
  artifacts:
    when: always
    paths: [target/catalog]

comment:
  stage: comment
  image: alpine:3
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
      when: always
  environment: {name: comment, action: access}
  resource_group: comment-$CI_MERGE_REQUEST_IID
  variables:
    GIT_STRATEGY: none
  before_script:
    - apk add --no-cache curl jq
  script:
    - |
      if [ -z "${COMMENT_TOKEN:-}" ]; then
        echo "There is no COMMENT_TOKEN, so read diff.md among the artifacts of diff."
        exit 0
      fi
      api() { path=$1; shift; curl -fsS -H "PRIVATE-TOKEN: $COMMENT_TOKEN" -H "Content-Type: application/json" "$CI_API_V4_URL/$path" "$@"; }
      notes="projects/$CI_MERGE_REQUEST_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID/notes"
      marker='<!-- catalog-diff -->'
      {
        printf '%s\n\n' "$marker"
        cat target/catalog/diff.md || echo '**Failed.** The diff made no report; see its log.'
        printf '\nFor %s.\n' "$CI_COMMIT_SHA"
      } | jq -Rs '{body: .}' > comment.json
      me=$(api user | jq .id)
      id=$(api "$notes?sort=asc&per_page=100" | jq -r --arg marker "$marker" --argjson me "$me" \
        'first(.[] | select(.author.id == $me and (.body | startswith($marker))) | .id)')
      if [ -n "$id" ]; then
        api "$notes/$id" -X PUT --data-binary @comment.json -o /dev/null
      else
        api "$notes" --data-binary @comment.json -o /dev/null
      fi

plan:
  stage: plan
  rules:
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  environment: {name: prod-read, action: access}
  script:
    - mvn -B -q catalog:plan -Dcatalog.env=prod -Dcatalog.out=target/catalog/prod.plan
  artifacts:
    when: always
    access: developer
    paths: [target/catalog]

apply:
  stage: apply
  rules:
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      when: manual
  environment: {name: prod}
  resource_group: prod
  script:
    - mvn -B -q catalog:apply -Dcatalog.env=prod -Dcatalog.plan=target/catalog/prod.plan

check:
  stage: plan
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  environment: {name: prod-read, action: access}
  script:
    - mvn -B -q catalog:check -Dcatalog.env=prod
  artifacts:
    when: always
    access: developer
    paths: [target/catalog]
