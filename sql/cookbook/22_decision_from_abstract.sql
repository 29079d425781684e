-- Decisions from abstracts
-- How much of an edition's decisions can be read from the abstracts?
--
-- `auc` is the chance that a model of words, which has seen neither paper, ranks an accepted paper
-- above a rejected one: 0.5 is a coin's. No single paper gets a score.
-- [conferences.md](conferences.md#how-much-an-abstract-tells) has the method and ICLR 2018's result.
select accepted, rejected, auc, auc_low, auc_high, note
from decision_auc('ICLR 2018')
