//! The standard names that a program uses without their header, and Microsoft's own names.

use std::collections::HashSet;
use std::sync::LazyLock;

use bullpen_core::protocol::pattern;
use itertools::Itertools;
use regex::Regex;

use super::includes::{PRECOMPILED, included};
use super::{Means, Supply};
use crate::language::SourceFile;

/// Headers that Microsoft's or Apple's library includes indirectly, each with the names that show
/// that it is needed. A function's name ends in `(` and a template's in `<`, so that a variable of
/// the same name does not match.
const IMPLICIT_IN_C: [(&str, &str); 8] = [
    ("ctype", "isalnum( isalpha( isdigit( islower( ispunct( isspace( isupper( tolower( toupper("),
    ("limits", "CHAR_MAX INT_MAX INT_MIN LLONG_MAX LONG_MAX LONG_MIN SHRT_MAX UINT_MAX"),
    ("math", "ceil( fabs( floor( fmod( log( log10( pow( round( sqrt( trunc("),
    ("stdint", "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t"),
    ("stdio", "fflush( fgets( getchar( printf( printf_s( puts( scanf( scanf_s( sprintf("),
    ("stdlib", "abs( atoi( exit( malloc( rand( srand( system("),
    ("string", "memcpy( memset( strcat( strchr( strcmp( strcpy( strlen( strncmp( strncpy("),
    ("time", "clock( time( time_t"),
];
const IMPLICIT_IN_CPP: [(&str, &str); 9] = [
    (
        "algorithm",
        "adjacent_find( all_of( any_of( count( count_if( find( find_if( for_each( max_element( \
         min_element( none_of( random_shuffle( remove( remove_if( replace( reverse( rotate( \
         shuffle( sort( transform( unique(",
    ),
    ("array", "array<"),
    ("functional", "function<"),
    ("iterator", "back_inserter( istream_iterator< ostream_iterator<"),
    ("limits", "numeric_limits<"),
    ("memory", "make_shared< make_unique< shared_ptr< unique_ptr<"),
    ("stdexcept", "invalid_argument out_of_range runtime_error"),
    ("string", "getline( stoi( string to_string("),
    ("vector", "vector<"),
];
/// Headers that no library includes indirectly, but that a missing precompiled header may have
/// included.
const PRECOMPILED_IN_CPP: [(&str, &str); 7] = [
    ("iomanip", "setfill( setw("),
    ("iostream", "cerr cin cout"),
    ("map", "map<"),
    ("numeric", "accumulate( iota("),
    ("random", "default_random_engine mt19937 random_device"),
    ("set", "set<"),
    ("sstream", "istringstream ostringstream stringstream"),
];
/// Microsoft's functions that take the same arguments as a standard one.
const ALIASES: [(&str, &str); 6] = [
    ("_strdup", "strdup"),
    ("_stricmp", "strcasecmp"),
    ("fprintf_s", "fprintf"),
    ("printf_s", "printf"),
    ("scanf_s", "scanf"),
    ("sscanf_s", "sscanf"),
];

/// Matches a name, with any `.` or `->` before it and any opening bracket after it.
static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"(\.|->)?\b([A-Za-z_]\w*)\s*([(<]?)"));
/// Matches a call of `scanf_s` that cannot become `scanf`. `scanf_s` takes a size after each string
/// argument. `scanf` ignores a size that comes last, but would treat an earlier one as the next
/// address.
static SIZE_BEFORE_ADDRESS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"scanf_s\s*\([^;"]*"[^"]*%[0-9]*[cs\[][^"]*%[^*%]"#));

pub fn supplies(files: &[&SourceFile], is_cpp: bool) -> Vec<Supply> {
    let lacks_precompiled = files.iter().flat_map(|it| included(it)).any(|name| {
        PRECOMPILED.contains(&&*name.to_lowercase())
            && !files.iter().any(|it| it.name().eq_ignore_ascii_case(name))
    });
    let in_c = IMPLICIT_IN_C.map(|(stem, names)| {
        (if is_cpp { format!("c{stem}") } else { format!("{stem}.h") }, names)
    });
    let in_cpp =
        IMPLICIT_IN_CPP.iter().chain(PRECOMPILED_IN_CPP.iter().filter(|_| lacks_precompiled));
    let in_cpp = in_cpp.filter(|_| is_cpp).map(|&(header, names)| (header.into(), names));
    let headers = in_c.into_iter().chain(in_cpp).collect_vec();
    let is_scanf_alike = !files.iter().any(|it| SIZE_BEFORE_ADDRESS.is_match(&it.text));
    let mut supplies = Vec::new();
    let mut supply = |description, options| {
        supplies.push(Supply { description, means: Means::Options(options) });
    };
    for file in files {
        let (used, own) = (used_names(file), included(file).map(str::to_lowercase).collect_vec());
        for (header, names) in &headers {
            let c_name = header.strip_prefix('c').map(|it| format!("{it}.h"));
            let is_included = own.contains(header) || c_name.is_some_and(|it| own.contains(&it));
            if !is_included && names.split(' ').any(|it| used.contains(it)) {
                supply(format!("<{header}>"), format!("-include {header}"));
            }
        }
        for (alias, standard) in ALIASES {
            if used.contains(alias) && (is_scanf_alike || !alias.contains("scanf")) {
                supply(format!("{standard} for {alias}"), format!("-D{alias}={standard}"));
            }
        }
    }
    supplies
}

/// Each name that is not a member, both alone and with the bracket that follows it.
fn used_names(file: &SourceFile) -> HashSet<String> {
    let code = file.code();
    let code = code.lines().filter(|it| !it.trim_start().starts_with("#include")).join("\n");
    let names = NAME.captures_iter(&code).filter(|it| it.get(1).is_none());
    names.flat_map(|it| [it[2].into(), format!("{}{}", &it[2], &it[3])]).collect()
}
