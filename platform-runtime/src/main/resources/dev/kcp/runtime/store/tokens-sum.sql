SELECT %1$s, sum(results) AS results, sum(cuts) AS cuts, sum(baseline) AS baseline, sum(cut_baseline) AS cut_baseline,
    sum(shown) AS shown, sum(added) AS added, sum(read_back) AS read_back
FROM token_usage WHERE day > ? GROUP BY %1$s ORDER BY %1$s
