# Copy to .github/workflows/. It may write to pull requests, also to those from forks. So it runs
# as the default branch has it, checks nothing out, and treats the review's comment as text.
name: Catalog comment

on:
  workflow_run:
    workflows: [Catalog review]
    types: [completed]

permissions:
  actions: read
  pull-requests: write

concurrency: catalog-comment-${{ github.event.workflow_run.head_repository.id }}-${{ github.event.workflow_run.head_branch }}

jobs:
  comment:
    if: github.event.workflow_run.event == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v5
        continue-on-error: true
        with:
          name: catalog-diff
          path: review
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - name: Write or update the comment
        shell: bash
        env:
          TOKEN: ${{ github.token }}
          COMMIT: ${{ github.event.workflow_run.head_sha }}
          OWNER: ${{ github.event.workflow_run.head_repository.owner.login }}
          BRANCH: ${{ github.event.workflow_run.head_branch }}
        run: |
          api() { curl -fsS -H "Authorization: Bearer $TOKEN" "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/$1" "${@:2}"; }
          marker='<!-- catalog-diff -->'
          {
            printf '%s\n\n' "$marker"
            cat review/diff.md || echo '**Failed.** The review made no report; see its log.'
            printf '\nFor %s.\n' "$COMMIT"
          } | jq -Rs '{body: .}' > comment.json

          # A run that a newer push has overtaken finds no pull request.
          pulls=$(api pulls -G --data-urlencode "head=$OWNER:$BRANCH" |
            jq -r --arg commit "$COMMIT" '.[] | select(.head.sha == $commit) | .number')
          for pull in $pulls; do
            id=$(api "issues/$pull/comments?per_page=100" | jq -r --arg marker "$marker" \
              'first(.[] | select(.user.login == "github-actions[bot]" and (.body | startswith($marker))) | .id)')
            if [ -n "$id" ]; then
              api "issues/comments/$id" -X PATCH --data-binary @comment.json -o /dev/null
            else
              api "issues/$pull/comments" --data-binary @comment.json -o /dev/null
            fi
          done
