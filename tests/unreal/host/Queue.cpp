#include "Host/LsmQueue.h"
#include "host/Requests.h"

#include <thread>

// Tasks wait here until the test runs them.
struct FHeldTasks : std::vector<std::function<void()>> {
    Lsm::FQueue::FLaunch Launcher() {
        return [this](std::function<void()> Task) { push_back(std::move(Task)); };
    }
};

struct FThreads : std::vector<std::jthread> {
    Lsm::FQueue::FLaunch Launcher() {
        return [this](std::function<void()> Task) { emplace_back(std::move(Task)); };
    }
};

static Lsm::FRequest Widened(int Units) { return RequestFor({PlainRoom(1, 0, 0, 400 + 200.0 * Units, 800)}); }

TEST(a_queue_cooks_only_the_newest_request_and_never_the_same_twice) {
    FHeldTasks Tasks;
    Lsm::FQueue Queue(RealApi(), Tasks.Launcher());
    for (int Units = 0; Units < 5; ++Units)
        Queue.Submit(Widened(Units));
    EXPECT(Tasks.size() == 1 && !Queue.Take() && !Queue.IsIdle());
    Tasks[0]();
    EXPECT(!Queue.IsIdle() && HashesOf(*Queue.Take()) == HashesOf(*CookFresh(Widened(4))));
    Queue.Submit(Widened(4));
    EXPECT(Tasks.size() == 1 && Queue.IsIdle());
}

TEST(a_queue_finishes_even_if_its_task_gets_no_thread) {
    FHeldTasks Tasks;
    Lsm::FQueue Queue(RealApi(), Tasks.Launcher());
    Queue.Submit(Widened(1));
    Queue.Finish();
    EXPECT(Queue.Take() && Queue.IsIdle());
    Queue.Submit(Widened(2));
    Tasks.at(0)();
    EXPECT(HashesOf(*Queue.Take()) == HashesOf(*CookFresh(Widened(2))));
}

TEST(a_task_may_start_after_its_queue_is_gone) {
    FHeldTasks Tasks;
    Lsm::FQueue(RealApi(), Tasks.Launcher()).Submit(Widened(1));
    EXPECT(Tasks.size() == 1);
    Tasks[0]();
}

TEST(a_queue_ends_on_the_last_request_of_any_drag) {
    FThreads Threads;
    for (int Round = 0; Round < 20; ++Round) {
        Lsm::FQueue Queue(RealApi(), Threads.Launcher());
        std::shared_ptr<const Lsm::FResult> Shown;
        for (int Step = 0; Step <= Round; ++Step) {
            Queue.Submit(Widened(Step));
            if ((Step + Round) % 7 == 0)
                Queue.Finish();
            std::this_thread::yield();
            if (const auto Taken = Queue.Take())
                Shown = Taken;
        }
        while (!Queue.IsIdle())
            if (const auto Taken = Queue.Take())
                Shown = Taken;
        EXPECT(HashesOf(*Shown) == HashesOf(*CookFresh(Widened(Round))));
        // The queue is destroyed in the middle of this one.
        Queue.Submit(RequestFor({PlainRoom(1, 0, 0, 20000, 20000)}));
        std::this_thread::yield();
    }
}
