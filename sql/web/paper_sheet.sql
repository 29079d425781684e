-- The columns of `paper_export`, with its lists as people write them in a spreadsheet's cell.
select * replace (
    array_to_string(authors, '; ') as authors,
    array_to_string(categories, '; ') as categories,
    array_to_string(keywords, '; ') as keywords,
    array_to_string(review_scores, '; ') as review_scores,
    array_to_string(tasks, '; ') as tasks,
    array_to_string(introduces, '; ') as introduces,
    array_to_string(methods, '; ') as methods,
    array_to_string(datasets, '; ') as datasets,
    array_to_string(claims, '; ') as claims
)
