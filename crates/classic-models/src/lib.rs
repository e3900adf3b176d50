//! Naive Bayes, linear models, nearest neighbours, trees and the extreme learning machine, on sparse and dense features.
