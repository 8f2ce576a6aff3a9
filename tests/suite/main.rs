//! The product as its users meet it. The tests are one program, so that they are linked once.

#![allow(clippy::unwrap_used, clippy::disallowed_methods)]

mod animated_png;
mod animated_svg;
mod arrival;
mod boards;
mod browser;
mod chain;
mod class_figures;
mod command_line;
mod compose;
mod embed;
#[cfg(target_os = "linux")]
mod failures;
mod figure_marks;
mod findings;
mod fonts;
mod frames;
mod galleries;
mod graph;
mod graph_formats;
mod graphviz;
mod images;
mod insets;
mod known;
mod library;
mod lost_files;
mod manifests;
#[cfg(unix)]
mod manual;
mod meetings;
mod naive;
mod named_squares;
#[cfg(unix)]
mod obstacles;
mod offered;
mod own_values;
mod own_walks;
mod own_words;
mod page;
mod pdf;
mod pictures;
mod plane;
mod plot_figures;
mod races;
mod random_input;
mod reach_figures;
mod recipes;
mod refusals;
mod released;
mod roam_figures;
mod scripts;
mod seeds;
mod shape_files;
mod shortest_paths;
mod spirals;
mod support;
mod symmetric_tours;
mod tables;
mod tex;
mod tour_figures;
mod tour_proofs;
mod tours;
mod warnings;
mod web;
mod web_pages;
