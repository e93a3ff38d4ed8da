#pragma once

#include <mutex>

#include "ui/panels/sql/query_result.h"

namespace zs::ui {

/// One trace's database, for jobs on any thread.
class QueryRunner {
public:
    /// Keeps at most `mostRows`. Throws Cancelled, or Error if `modules` is neither empty nor a folder. For another
    /// one, or a new snapshot of a live capture, the user's own tables and views are made again.
    QueryResult run(const std::shared_ptr<const Trace>& trace, const std::string& script, std::size_t mostRows,
                    const std::string& modules, const std::stop_token& stop);
    /// Every row, which takes running the statement again if not all were kept.
    std::string csv(const QueryResult& result, const std::stop_token& stop);

private:
    void open(const std::shared_ptr<const Trace>& trace, const std::string& modules, const std::stop_token& stop);

    std::shared_ptr<const Trace> trace_;
    std::string modules_;
    std::mutex mutex_;
    std::unique_ptr<sql::Database> database_;
};

}  // namespace zs::ui
